import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { forgeError, listed, say, type Warning, warningIf } from '@forge/messages'
import { ifPresent, PRIVATE_FILE, parseObject, withLock } from '@forge/system'
import * as z from 'zod/mini'

const FORMAT = 1

/** A session's file, and its size at the time: whatever lies beyond that was said later. */
const SessionAt = z.object({ id: z.string(), path: z.string(), bytes: z.number() })

const Reload = z.object({
  /** A reload `in-place` has the same session at both ends. */
  kind: z.literal(['reload', 'in-place']),
  at: z.string(),
  runtime: z.string(),
  lineage: z.string(),
  cwd: z.nullable(z.string()),
  from: SessionAt,
  to: SessionAt,
  trigger: z.string(),
  retain: z.number(),
  keptTokens: z.number(),
  /** The size of the context before the reload, and the estimate for the start of the new session. */
  contextTokens: z.number(),
  startTokens: z.number(),
  firstPrompt: z.nullable(z.string()),
  /** The name of the stored handoff. */
  handoff: z.nullable(z.string()),
  /** An earlier successor of the same source that was never used. */
  supersedes: z.nullable(z.string()),
})
export type Reload = z.infer<typeof Reload>

export function reloadIn(value: unknown): Reload | undefined {
  return Reload.safeParse(value).data
}

/** Takes back a reload whose session could not be put in place, or switched to. */
const Withdrawal = z.object({ kind: z.literal('withdrawal'), at: z.string(), session: z.string() })

const JournalRecord = z.discriminatedUnion('kind', [Reload, Withdrawal])
export type JournalRecord = z.infer<typeof JournalRecord>

function journalPath(home: string): string {
  return join(home, 'journal.jsonl')
}

/** Lines that have been checked already. A reload reads the journal a second time once it holds its lock. */
const checked = new Map<string, JournalRecord>()

function recordIn(line: string, place: string): JournalRecord | undefined {
  const value = parseObject(line.trim())
  if (typeof value?.format === 'number' && value.format > FORMAT) throw forgeError('newer-format', { path: place })
  const { data } = JournalRecord.safeParse(value)
  if (data) checked.set(line, data)
  return data
}

/** Every reload, oldest first. A damaged line costs that line alone. */
export function readJournal(home: string): { reloads: Reload[]; warnings: Warning[] } {
  const path = journalPath(home)
  const lines = ifPresent(path, () => readFileSync(path, 'utf8').split('\n')) ?? []
  const records: JournalRecord[] = []
  const damaged: number[] = []
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue
    const record = checked.get(line) ?? recordIn(line, say('journal/line', { line: index + 1, path }))
    if (record) records.push(record)
    else damaged.push(index + 1)
  }
  const withdrawn = new Set(records.flatMap((record) => (record.kind === 'withdrawal' ? record.session : [])))
  return {
    reloads: records.filter((record) => record.kind !== 'withdrawal').filter((reload) => !withdrawn.has(reload.to.id)),
    warnings: warningIf(damaged.length, 'journal-damaged', { path, lines: listed(damaged) }),
  }
}

function endsMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1)
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== 0x0a
}

/** Adds a whole line or nothing. */
export function appendToJournal(home: string, record: JournalRecord): Promise<void> {
  return withLock(home, 'journal', () => {
    const path = journalPath(home)
    const descriptor = openSync(path, 'a+', PRIVATE_FILE)
    const { size } = fstatSync(descriptor)
    try {
      const line = JSON.stringify({ format: FORMAT, ...record })
      writeFileSync(descriptor, `${endsMidLine(descriptor, size) ? '\n' : ''}${line}\n`)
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
