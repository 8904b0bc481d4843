import { CORRECTION_MARK } from '@forge/transcript'
import { diffArrays } from 'diff'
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
  /** Where a sentence stands can matter, as under "Open" or under "Done". */
  moved: string[]
}

/** The sentences that a summary has gained, lost, or has in another place among the rest. */
export function changeOf(before: string, after: string): SummaryChange {
  const [old, current] = [new Set(sentencesIn(before)), new Set(sentencesIn(after))]
  const order = diffArrays(
    [...old].filter((one) => current.has(one)),
    [...current].filter((one) => old.has(one)),
  )
  return {
    added: [...current].filter((one) => !old.has(one)),
    removed: [...old].filter((one) => !current.has(one)),
    moved: order.flatMap(({ added, value }) => (added ? value : [])),
  }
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
  const { added, removed, moved } = changeOf(wholeText(before), wholeText(edited))
  const lines = [
    `${OPENING} It is too long to repeat here, and is whole in ${room.path}. What changed:`,
    ...added.map((sentence) => `Added: ${sentence}`),
    ...removed.map((sentence) => `Removed: ${sentence}`),
    ...moved.map((sentence) => `Moved: ${sentence}`),
  ]
  return lines.join('\n').slice(0, room.limit).toWellFormed()
}
