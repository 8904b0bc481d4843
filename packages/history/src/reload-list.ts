import { existsSync, realpathSync } from 'node:fs'
import { ForgeError, readText } from '@forge/transcript'
import type { Reload } from './journal.ts'
import { withLock } from './lock.ts'
import { writeWhole } from './writes.ts'

function readEntries(path: string): unknown[] {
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

/** Adds a reload to the JSON array that existing timeline pages read. A file that holds anything else is left alone. */
export function addToReloadList(home: string, path: string, reload: Reload): Promise<void> {
  return withLock(home, 'reload-list', () => {
    const { from, to, at, retain, trigger } = reload
    const entries = [...readEntries(path), { old_sid: from.id, new_sid: to.id, at, retain, trigger }]
    writeWhole(existsSync(path) ? realpathSync(path) : path, `${JSON.stringify(entries, null, 2)}\n`)
  })
}
