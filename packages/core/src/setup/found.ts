import { existsSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import type { Runtime } from '@forge/runtimes'
import type { Places } from '../places.ts'
import type { Environment } from '../request.ts'

export function isOnPath(program: string, env: Environment): boolean {
  const names = process.platform === 'win32' ? ['.exe', '.cmd'].map((extension) => program + extension) : [program]
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean)
  return folders.some((folder) => names.some((name) => existsSync(join(folder, name))))
}

/** The runtimes that have a folder of their own, or a program on the PATH. */
export function foundRuntimes({ runtimes, env }: Places): Runtime[] {
  return runtimes.filter(
    (runtime) =>
      existsSync(dirname(runtime.root)) ||
      [runtime.versionCommand()].some((command) => command && isOnPath(command.program, env)),
  )
}
