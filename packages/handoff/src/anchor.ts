import { SEARCH_LIMIT, type Segment } from '@forge/transcript'
import { keepable } from './keepable.ts'

/** The anchor for a handoff written now: the last prompt or reply that a tail could keep. */
export function anchorOf(segmentsFromEnd: Iterable<Segment>): string | undefined {
  for (const { kind, rows } of keepable(segmentsFromEnd)) {
    if (kind === 'step' || kind === 'prompt') return (rows.findLast((row) => row.isReply) ?? rows[0])?.id
  }
  return undefined
}

export interface Anchored {
  laterTurns: number
  /** Nothing has been said since. */
  isLatest: boolean
  offset: number
}

/** What followed an anchor, or undefined when that is not on the branch, as far as a search goes. */
export function sinceAnchor(segmentsFromEnd: Iterable<Segment>, anchor: string): Anchored | undefined {
  let laterTurns = 0
  let isLatest = true
  let end: number | undefined
  for (const { kind, rows } of keepable(segmentsFromEnd)) {
    const offset = rows[0]?.offset ?? 0
    if (rows.some((row) => row.id === anchor)) return { laterTurns, isLatest, offset }
    end ??= offset
    if (end - offset > SEARCH_LIMIT) break
    if (kind === 'prompt') laterTurns++
    if (kind === 'prompt' || kind === 'step') isLatest = false
  }
  return undefined
}
