import { lstatSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { appendRotating, ifAllowed, makeFolder, parseObject } from '@forge/system'

const LARGEST_LOG = 128 * 1024
const LONGEST_MESSAGE = 1000

export interface HookFailure {
  at: string
  code: string
  message: string
}

/** The log, and a spare log in the temporary folder for when `$FORGE_HOME` cannot be written. */
function logsOf(home: string): [string, string] {
  return [join(home, 'hook.log'), join(tmpdir(), `forge-reload-${process.getuid?.() ?? 'user'}`, 'hook.log')]
}

/** Anyone can make a folder in a shared temporary folder, or a link under its name. */
function isOwnFolder(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false })
  return stats?.isDirectory() === true && stats.uid === (process.getuid?.() ?? stats.uid)
}

/** Gives true once the line is written. */
function append(path: string, line: string, isShared: boolean): boolean | undefined {
  return ifAllowed(() => {
    makeFolder(dirname(path))
    if (isShared && !isOwnFolder(dirname(path))) return false
    appendRotating(path, line, LARGEST_LOG, 1)
    return true
  })
}

export function logHookFailure(home: string, { code, message }: Omit<HookFailure, 'at'>): void {
  const record = { format: 1, at: new Date().toISOString(), home, code, message: message.slice(0, LONGEST_MESSAGE) }
  const [log, spare] = logsOf(home)
  if (!append(log, JSON.stringify(record), false)) append(spare, JSON.stringify(record), true)
}

function linesOf(path: string): string[] {
  return ifAllowed(() => readFileSync(path, 'utf8').split('\n')) ?? []
}

/** Oldest first. */
export function readHookFailures(home: string): HookFailure[] {
  const [log, spare] = logsOf(home)
  const read = (path: string): HookFailure[] =>
    [`${path}.1`, path].flatMap(linesOf).flatMap((line) => {
      const record = parseObject(line)
      const isOurs = record && (path === log || record.home === home)
      return isOurs ? { at: `${record.at}`, code: `${record.code}`, message: `${record.message}` } : []
    })
  return [...read(log), ...(isOwnFolder(dirname(spare)) ? read(spare) : [])].sort(
    (a, b) => Date.parse(a.at) - Date.parse(b.at),
  )
}
