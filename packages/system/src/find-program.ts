import { devNull } from 'node:os'
import which from 'which'
import type { Environment } from './command.ts'

export function findProgram(program: string, env: Environment): string | undefined {
  // Windows spells the variable `Path`. An empty one would have the library take this process's own.
  return which.sync(program, { path: env.PATH || env.Path || devNull, nothrow: true }) ?? undefined
}

export function isOnPath(program: string, env: Environment): boolean {
  return findProgram(program, env) !== undefined
}
