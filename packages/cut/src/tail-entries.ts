import { type Entry, forgeLine, type Model, type Part, renderGap } from '@forge/transcript'
import type { Measured } from './measure.ts'
import { squash } from './squash.ts'
import type { Tail } from './tail.ts'

export interface TailCounts {
  turns: number
  steps: number
  thinking: { kept: number; dropped: number }
  /** Kept thinking blocks that Claude would refuse, where the session goes on with it: unsigned ones, or another vendor's. */
  mayBeRefused: number
  /** Removed thinking blocks of the other vendor that the session goes on with, whose API may want them back. */
  mayBeMissed: number
  squashed: number
}

export function keptSegments(tail: Tail): Measured[] {
  return tail.opener ? [tail.opener, ...tail.body] : tail.body
}

function isOnlyThinking(parts: Part[]): boolean {
  return parts.length > 0 && parts.every((part) => part.kind === 'thinking')
}

function entriesOfSegment({ segment, dropThinking, squashTo, standIn }: Measured): Entry[] {
  if (standIn) return [{ kind: 'line', text: standIn }]
  if (segment.kind === 'request') return [{ kind: 'line', text: forgeLine('a request for a handoff stood here.') }]
  const shorten = squashTo === undefined ? undefined : (output: string): string => squash(output, squashTo)
  return segment.rows
    .filter((row) => !(dropThinking && isOnlyThinking(row.parts)))
    .map((row) => ({ kind: 'row', row, dropThinking, squash: shorten }))
}

function gapOf({ opener, missingSteps: steps, interjections }: Tail): Entry {
  return { kind: 'gap', steps, interjections, text: renderGap({ steps, interjections }, opener !== undefined) }
}

/** What a runtime writes for a tail, in order: any opener with its gap, then the unbroken body. */
export function entriesOf(tail: Tail): { lead: Entry[]; body: Entry[] } {
  const opener = tail.opener ? entriesOfSegment(tail.opener) : []
  return { lead: tail.kind === 'step' ? [...opener, gapOf(tail)] : [], body: tail.body.flatMap(entriesOfSegment) }
}

export function countTail(tail: Tail, model: Model): TailCounts {
  const counts: TailCounts = {
    turns: 0,
    steps: 0,
    thinking: { kept: 0, dropped: 0 },
    mayBeRefused: 0,
    mayBeMissed: 0,
    squashed: 0,
  }
  for (const { segment, dropThinking, squashTo } of keptSegments(tail)) {
    const parts = segment.rows.flatMap((row) => row.parts)
    const thinking = parts.filter((part) => part.kind === 'thinking')
    const isForeign = segment.kind === 'step' && segment.model.vendor !== model.vendor
    if (segment.kind === 'prompt') counts.turns++
    if (segment.kind === 'step') counts.steps++
    counts.thinking[dropThinking ? 'dropped' : 'kept'] += thinking.length
    if (model.vendor === 'other') counts.mayBeMissed += dropThinking && !isForeign ? thinking.length : 0
    else if (!dropThinking) counts.mayBeRefused += thinking.filter((part) => isForeign || !part.signed).length
    if (squashTo === undefined) continue
    counts.squashed += parts.filter(
      (part) => part.kind === 'output' && squash(part.text, squashTo) !== part.text,
    ).length
  }
  return counts
}
