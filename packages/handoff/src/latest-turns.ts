import { replyTextOf, type Segment } from '@forge/transcript'
import { keepable } from './keepable.ts'

const CUT = ' [Forge: its middle was cut.] '

/** What was typed and what was answered, without tool calls and never with thinking. */
function speechOf(segment: Segment): string | undefined {
  if (segment.kind === 'prompt') return `User: ${segment.text}`
  const reply = segment.kind === 'step' ? replyTextOf(segment).trim() : ''
  return reply ? `You: ${reply}` : undefined
}

/**
 * The latest prompts and replies as text, oldest first, for a session that cannot be given a tail. They are whole, as
 * many as `tokens` hold, but for a last one that is too long by itself. `reach` is the lowest offset worth reading.
 */
export function latestTurns(
  segmentsFromEnd: Iterable<Segment>,
  limits: { tokens: number; reach: number },
  estimate: (text: string) => number,
): string[] {
  const speeches: string[] = []
  let left = limits.tokens
  for (const segment of keepable(segmentsFromEnd)) {
    const speech = speechOf(segment)
    const tokens = estimate(speech ?? '')
    if (speech && tokens > left && speeches.length === 0) {
      const half = Math.floor((speech.length * left) / tokens / 2)
      return [(speech.slice(0, half) + CUT + speech.slice(speech.length - half)).toWellFormed()]
    }
    if (tokens > left || (segment.rows[0]?.offset ?? 0) < limits.reach) break
    if (speech) speeches.unshift(speech)
    left -= tokens
  }
  return speeches
}
