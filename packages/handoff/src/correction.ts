import { CORRECTION_MARK } from '@forge/transcript'
import type { Handoff } from './handoff.ts'

const OPENING = `${CORRECTION_MARK} The user has edited your handoff. Where it differs from what you read before, this version holds.`

/** A summary may be a list or one long paragraph, so it is compared by sentences. */
function sentencesIn(text: string): string[] {
  const lines = text.split('\n').map((line) => line.replace(/^\s*([-*+]|#+|\d+\.) +/, '').trim())
  return lines
    .flatMap((line) => line.split(/(?<=[.!?]) +(?=\p{Lu})|(?<=[。！？])/u))
    .filter((sentence) => /[\p{L}\d]/u.test(sentence))
}

export interface SummaryChange {
  added: string[]
  removed: string[]
}

/** A sentence that has only moved is no change. */
export function changeOf(before: string, after: string): SummaryChange {
  const [old, current] = [new Set(sentencesIn(before)), new Set(sentencesIn(after))]
  return { added: [...current].filter((one) => !old.has(one)), removed: [...old].filter((one) => !current.has(one)) }
}

function wholeText({ note, summary }: Partial<Handoff>): string {
  return [note && `## Note\n\n${note}`, summary && `## Summary\n\n${summary}`].filter(Boolean).join('\n\n')
}

/** An edited handoff for the running agent: whole where that fits in `limit`, and otherwise the sentences that changed. */
export function renderCorrection(
  edited: Handoff,
  before: Partial<Handoff>,
  room: { limit: number; path: string },
): string {
  const whole = `${OPENING}\n\n${wholeText(edited)}`
  if (whole.length <= room.limit) return whole
  const { added, removed } = changeOf(wholeText(before), wholeText(edited))
  const lines = [
    `${OPENING} It is too long to repeat here, and is whole in ${room.path}. What changed:`,
    ...added.map((sentence) => `Added: ${sentence}`),
    ...removed.map((sentence) => `Removed: ${sentence}`),
  ]
  return lines.join('\n').slice(0, room.limit).toWellFormed()
}
