import { closeSync, fstatSync, fsyncSync, openSync, readSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PRIVATE_FILE, withLock } from '@forge/system'
import { JOURNAL_FORMAT, type JournalRecord } from './records.ts'

export function journalPath(home: string): string {
  return join(home, 'journal.jsonl')
}

function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1)
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a
}

/** Adds whole lines or nothing. */
export function appendToJournal(home: string, records: JournalRecord | JournalRecord[]): Promise<void> {
  const lines = [records].flat().map((record) => `${JSON.stringify({ format: JOURNAL_FORMAT, ...record })}\n`)
  return withLock(home, 'journal', () => {
    const path = journalPath(home)
    const descriptor = openSync(path, 'a+', PRIVATE_FILE)
    const { size } = fstatSync(descriptor)
    try {
      writeFileSync(descriptor, `${endsMidLine(descriptor, size) ? '\n' : ''}${lines.join('')}`)
      fsyncSync(descriptor)
    } catch (error) {
      if (size === 0) rmSync(path)
      else truncateSync(path, size)
      throw error
    } finally {
      closeSync(descriptor)
    }
  })
}
