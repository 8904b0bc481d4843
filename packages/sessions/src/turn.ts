import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { isSquashed } from '@forge/cut'
import { statOf } from '@forge/system'
import { ROW_LIMIT, type Said, SEARCH_LIMIT, scanLines, withLineFile } from '@forge/transcript'
import type { Member, Source } from './members.ts'
import { saidOn } from './said.ts'

export const LARGEST_SIDE_FILE = 32 * 1024 * 1024

export type Placed = Said & { offset: number }

/** From the prompt before a row to the one after it, as far each way as a search goes. Empty where no row begins. */
export function turnAt({ path, member: { runtime } }: Source, offset: number): Placed[] {
  return withLineFile(path, (file) => {
    const turn: Placed[] = []
    const isOfSubagent = saidOn(file.linesFrom(offset, ROW_LIMIT).next().value?.text ?? '', runtime)[0]?.isOfSubagent
    const alike = (text: string): Said[] => saidOn(text, runtime).filter((said) => said.isOfSubagent === isOfSubagent)
    for (const line of file.linesFrom(offset, ROW_LIMIT)) {
      const said = alike(line.text)
      const isHit = line.offset === offset
      if (isHit && said.length === 0) return []
      if (!isHit && (said[0]?.kind === 'prompt' || line.offset > offset + SEARCH_LIMIT)) break
      turn.push(...said.map((one) => ({ ...one, offset: line.offset })))
    }
    for (const line of turn.length > 0 ? file.linesFromEnd(offset) : []) {
      if (turn[0]?.kind === 'prompt' || line.offset < offset - SEARCH_LIMIT) break
      turn.unshift(...alike(line.text).map((one) => ({ ...one, offset: line.offset })))
    }
    return turn
  })
}

/** Finds a squashed output's original, in the first session that held it. */
function unsquashed(said: Said, sources: Source[]): Said {
  const id = new RegExp(said.key.replace(/^\w+ /, '').replace(/\W/g, '.'))
  let original: Said | undefined
  for (const { path, member } of sources.filter(({ isRows }) => isRows)) {
    scanLines(path, id, ({ decode }) => {
      original = saidOn(decode(), member.runtime).find(({ key, text }) => key === said.key && !isSquashed(text))
      return !original
    })
    if (original) return original
  }
  return said
}

/** Puts back the output that a reload squashed, or that the runtime moved to a file of its own. */
export function withWholeOutput(turn: Placed[], members: Member[]): Placed[] {
  let known: Source[] | undefined
  const sources = (): Source[] => {
    known ??= members.flatMap((member) => member.sources())
    return known
  }
  return turn.map((placed) => {
    const { text, savedAs } =
      placed.kind === 'output' && isSquashed(placed.text) ? unsquashed(placed, sources()) : placed
    const saved = savedAs && sources().find(({ path }) => basename(path) === savedAs)?.path
    const fits = saved && (statOf(saved)?.size ?? 0) <= LARGEST_SIDE_FILE
    return { ...placed, text: fits ? readFileSync(saved, 'utf8') : text }
  })
}
