import { appendFileSync, closeSync, fstatSync, fsyncSync, openSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PRIVATE_FILE, parseObject, statOf, withLock } from '@forge/system'
import { type Line, withLineFile } from '@forge/transcript'
import { JOURNAL_FORMAT, type JournalRecord } from './records.ts'

export function journalPath(home: string): string {
  return join(home, 'journal.jsonl')
}

/** Where lines that are not JSON go. Nothing reads it. */
export function damagedPath(home: string): string {
  return join(home, 'journal.damaged')
}

/** The journal's last line, if it has no line break. */
function unendedLine(path: string): Line | undefined {
  if (!statOf(path)?.size) return undefined
  return withLineFile(path, (file) => {
    const last = file.linesFromEnd().next().value
    return last && last.end === file.size ? last : undefined
  })
}

/** A kill may have left half a record, which was never in force. It is moved out, or it would count as damage for good. */
function clearHalfRecord(home: string): void {
  const last = unendedLine(journalPath(home))
  if (!last?.text.startsWith('{"format":') || parseObject(last.text)) return
  appendFileSync(damagedPath(home), `${last.text}\n`, { mode: PRIVATE_FILE })
  truncateSync(journalPath(home), last.offset)
}

/** Adds whole lines or nothing. */
export function appendToJournal(home: string, records: JournalRecord | JournalRecord[]): Promise<void> {
  const lines = [records].flat().map((record) => `${JSON.stringify({ format: JOURNAL_FORMAT, ...record })}\n`)
  return withLock(home, 'journal', () => {
    const path = journalPath(home)
    clearHalfRecord(home)
    const descriptor = openSync(path, 'a+', PRIVATE_FILE)
    const { size } = fstatSync(descriptor)
    try {
      writeFileSync(descriptor, `${unendedLine(path) ? '\n' : ''}${lines.join('')}`)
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
