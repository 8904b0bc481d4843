import { makesCalls, replyTextOf, type Segment, type Step } from '@forge/transcript'
import { readTags } from './handoff.ts'

function holdsOnlyHandoff(step: Step): boolean {
  // Models like to put a rule or a code fence around such a thing.
  return !makesCalls(step) && /^(\s|---+|```\w*)*$/.test(readTags(replyTextOf(step)).rest)
}

/**
 * What a tail may keep. Leaves out an unfinished step, earlier packets, and the gate's request together with a reply
 * that holds nothing but the handoff. Where the reply holds more, both stay, and the request is later written as a line
 * of Forge's.
 */
export function* keepable(segmentsFromEnd: Iterable<Segment>): Generator<Segment, void> {
  let reply: Step | undefined
  for (const segment of segmentsFromEnd) {
    if (segment.kind === 'request') {
      if (reply && !holdsOnlyHandoff(reply)) yield* [reply, segment]
    } else {
      if (reply) yield reply
      if (!['step', 'packet', 'unfinished'].includes(segment.kind)) yield segment
    }
    reply = segment.kind === 'step' ? segment : undefined
  }
  if (reply) yield reply
}
