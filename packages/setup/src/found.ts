import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Workspace } from '@forge/config'
import type { Runtime } from '@forge/runtimes'
import { type Command, isOnPath } from '@forge/system'

/** The runtimes that have a folder of their own, or a program on the PATH. */
export function foundRuntimes({ runtimes, env }: Workspace): Runtime[] {
  const isInstalled = (command: Command | undefined): boolean => command !== undefined && isOnPath(command.program, env)
  return runtimes.filter((runtime) => existsSync(dirname(runtime.root)) || isInstalled(runtime.versionCommand()))
}

export function isHooked({ hooks }: Runtime, project: string): boolean {
  const { registered, byPlugin } = hooks.setup(project)
  return byPlugin || registered.length > 0
}
