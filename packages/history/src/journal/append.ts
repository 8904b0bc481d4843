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

function isHalfRecord({ text }: Line): boolean {
  return text.startsWith('{"format":') && !parseObject(text)
}

/** A kill may have left half a record, which was never in force. It is moved out, or it would count as damage for good. */
function moveOut(home: string, { text, offset }: Line): void {
  appendFileSync(damagedPath(home), `${text}\n`, { mode: PRIVATE_FILE })
  truncateSync(journalPath(home), offset)
}

/** Adds whole lines or nothing. */
export function appendToJournal(home: string, records: JournalRecord | JournalRecord[]): Promise<void> {
  const lines = [records].flat().map((record) => `${JSON.stringify({ format: JOURNAL_FORMAT, ...record })}\n`)
  return withLock(home, 'journal', () => {
    const path = journalPath(home)
    const unended = unendedLine(path)
    const isHalf = unended !== undefined && isHalfRecord(unended)
    if (isHalf) moveOut(home, unended)
    const descriptor = openSync(path, 'a+', PRIVATE_FILE)
    const { size } = fstatSync(descriptor)
    try {
      writeFileSync(descriptor, `${unended && !isHalf ? '\n' : ''}${lines.join('')}`)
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
