import { readFileSync, readlinkSync, statSync } from 'node:fs'
import { hashOf } from './hash.ts'
import { ifAllowed, systemCode } from './system-errors.ts'

/** `unknown`: the process is in another container or on another machine, or this system cannot rule out a reused id. */
export type Liveness = 'running' | 'gone' | 'unknown'

const NO_START = '0'
const START_FIELD = 19

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0)
  } catch (error) {
    return systemCode(error) === 'EPERM'
  }
}

let knownScope: string | undefined

/** Names the set of processes that this one can see: on Linux, one boot and one container. */
function scope(): string {
  knownScope ??= hashOf(
    ifAllowed(
      () =>
        `${readFileSync('/proc/sys/kernel/random/boot_id')}${readlinkSync('/proc/self/ns/pid')}${statSync('/proc').dev}`,
    ) ?? process.platform,
  )
  return knownScope
}

/** A process's id and the tick at which it started, as Linux tells them. A zombie has none. */
function idAndStart(pid: string): string | undefined {
  const stat = ifAllowed(() => readFileSync(`/proc/${pid}/stat`, 'utf8'))
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ')
  return fields && fields[0] !== 'Z' ? `${stat?.split(' ', 1)[0]}_${fields[START_FIELD]}` : undefined
}

/** Names a process, by default this one, in a way that a later process with the same id does not share. */
export function processToken(pid?: number): string {
  return `${idAndStart(`${pid ?? 'self'}`) ?? `${pid ?? process.pid}_${NO_START}`}_${scope()}`
}

/** `token` may also be a bare process id, as in format 1. */
export function livenessOf(token: string): Liveness {
  const [pid = '', start = NO_START, itsScope = scope()] = token.split('_')
  if (itsScope !== scope()) return 'unknown'
  if (start === NO_START) return isRunning(Number(pid)) ? 'unknown' : 'gone'
  return idAndStart(pid) === `${pid}_${start}` ? 'running' : 'gone'
}
