import { existsSync, realpathSync } from 'node:fs'
import { ForgeError } from '@forge/messages'
import { isRecord, readText, withLock, writeWhole } from '@forge/system'
import type { Reload } from './journal.ts'

export function readReloadList(path: string): unknown[] {
  const text = readText(path)?.trim() || '[]'
  let cause: unknown
  try {
    const entries: unknown = JSON.parse(text)
    if (Array.isArray(entries)) return entries
  } catch (error) {
    cause = error
  }
  throw new ForgeError('bad-reload-list', 'it is not a JSON array', { cause })
}

/** The list is a JSON array that existing timeline pages read. A file that holds anything else is left alone. */
function changeList(home: string, path: string, change: (entries: unknown[]) => unknown[]): Promise<void> {
  return withLock(home, 'reload-list', () => {
    writeWhole(
      existsSync(path) ? realpathSync(path) : path,
      `${JSON.stringify(change(readReloadList(path)), null, 2)}\n`,
    )
  })
}

export function addToReloadList(home: string, path: string, { from, to, at, retain, trigger }: Reload): Promise<void> {
  return changeList(home, path, (entries) => [...entries, { old_sid: from.id, new_sid: to.id, at, retain, trigger }])
}

export function removeFromReloadList(home: string, path: string, { to }: Reload): Promise<void> {
  return changeList(home, path, (entries) => entries.filter((entry) => !isRecord(entry) || entry.new_sid !== to.id))
}
