import { existsSync } from 'node:fs'
import { dirname, posix, win32 } from 'node:path'
import type { Workspace } from '@forge/config'
import type { Runtime } from '@forge/runtimes'
import type { Environment } from '@forge/system'

/** Where a program could be. Windows spells the variable `Path`, may quote a folder in it, and adds an extension. */
export function placesOnPath(program: string, env: Environment, platform: string = process.platform): string[] {
  const { delimiter, join } = platform === 'win32' ? win32 : posix
  const names = platform === 'win32' ? [`${program}.exe`, `${program}.cmd`] : [program]
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean)
  return folders.flatMap((folder) => names.map((name) => join(folder.replace(/^"(.*)"$/, '$1'), name)))
}

export function isOnPath(program: string, env: Environment): boolean {
  return placesOnPath(program, env).some((path) => existsSync(path))
}

/** The runtimes that have a folder of their own, or a program on the PATH. */
export function foundRuntimes({ runtimes, env }: Workspace): Runtime[] {
  return runtimes.filter(
    (runtime) =>
      existsSync(dirname(runtime.root)) ||
      [runtime.versionCommand()].some((command) => command && isOnPath(command.program, env)),
  )
}

export function isHooked({ hooks }: Runtime, project: string): boolean {
  const { registered, byPlugin } = hooks.setup(project)
  return byPlugin || registered.length > 0
}
