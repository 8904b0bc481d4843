import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Workspace } from '@forge/config'
import type { Runtime } from '@forge/runtimes'
import { isOnPath } from '@forge/system'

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
