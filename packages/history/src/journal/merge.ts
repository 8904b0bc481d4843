import { appendFileSync, readFileSync, rmSync } from 'node:fs'
import { ifPresent, PRIVATE_FILE, parseObject, withLock, writeWhole } from '@forge/system'
import { damagedPath, journalPath } from './append.ts'
import { indexPath } from './journal.ts'
import { recordIn } from './records.ts'

interface Entry {
  line: string
  /** The record's time. Undefined for a line that is no record. */
  at: string | undefined
}

function entriesIn(home: string): Entry[] {
  const path = journalPath(home)
  const lines = ifPresent(path, () => readFileSync(path, 'utf8').split('\n')) ?? []
  const distinct = [...new Set(lines.map((line) => line.trim()))].filter(Boolean)
  return distinct.map((line) => ({ line, at: recordIn(line, path)?.at }))
}

/** Both journals' lines, each journal's in its own order. Times decide only between lines that neither has together. */
function interleaved(ours: Entry[], theirs: Entry[]): Set<string> {
  const [inOurs, inTheirs] = [ours, theirs].map((all) => new Set(all.map(({ line }) => line))) as [
    Set<string>,
    Set<string>,
  ]
  const merged = new Set<string>()
  for (let [our, their] = [0, 0]; our < ours.length || their < theirs.length; ) {
    const [a, b] = [ours[our], theirs[their]]
    const isOursFirst =
      !b || (a && !merged.has(b.line) && (inOurs.has(b.line) || (!inTheirs.has(a.line) && `${a.at}` <= `${b.at}`)))
    merged.add((isOursFirst ? ours[our++] : theirs[their++])?.line ?? '')
  }
  return merged
}

/**
 * Adds the records of another home's journal that this one lacks. Lines here that are not even JSON are moved to
 * `journal.damaged` then, since the other journal may have just brought them back.
 */
export function mergeJournal(home: string, other: string): Promise<{ added: number; known: number; damaged: number }> {
  const all = entriesIn(other)
  const theirs = all.filter(({ at }) => at !== undefined)
  return withLock(home, 'journal', () => {
    const here = entriesIn(home)
    const isReadable = ({ line, at }: Entry): boolean => at !== undefined || parseObject(line) !== undefined
    const ours = here.filter(isReadable)
    const merged = interleaved(ours, theirs)
    const added = merged.size - ours.length
    if (added > 0) {
      const unreadable = here.filter((entry) => !isReadable(entry)).map(({ line }) => `${line}\n`)
      if (unreadable.length > 0) appendFileSync(damagedPath(home), unreadable.join(''), { mode: PRIVATE_FILE })
      rmSync(indexPath(home), { force: true })
      writeWhole(journalPath(home), `${[...merged].join('\n')}\n`)
    }
    return { added, known: theirs.length - added, damaged: all.length - theirs.length }
  })
}
