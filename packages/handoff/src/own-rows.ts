import type { Segment, Step } from '@forge/transcript'
import { readTags } from './handoff.ts'

function holdsOnlyHandoff(step: Step): boolean {
  const parts = step.rows.filter((row) => row.isReply).flatMap((row) => row.parts)
  if (parts.some((part) => part.kind === 'call')) return false
  return readTags(parts.map((part) => (part.kind === 'text' ? part.text : '')).join('\n')).rest === ''
}

/**
 * Leaves out earlier packets, and the gate's request together with a reply that holds nothing but the handoff. Where
 * the reply holds more, both stay, and the request is later written as a line of Forge's.
 */
export function* withoutForgeRows(segmentsFromEnd: Iterable<Segment>): Generator<Segment, void> {
  let reply: Step | undefined
  for (const segment of segmentsFromEnd) {
    if (segment.kind === 'request') {
      if (reply && !holdsOnlyHandoff(reply)) yield* [reply, segment]
    } else {
      if (reply) yield reply
      if (segment.kind !== 'step' && segment.kind !== 'packet') yield segment
    }
    reply = segment.kind === 'step' ? segment : undefined
  }
  if (reply) yield reply
}
