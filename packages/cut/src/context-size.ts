import type { Segment, Tokenizer } from '@forge/transcript'
import { estimateSegment } from './estimate.ts'

export interface ContextSize {
  tokens: number
  /** False when no reply since the last reload or compaction has reported a size, so that all of it is estimated. */
  measured: boolean
}

/** How full a session's context is: the last size that the API reported, plus an estimate of what came after. */
export function contextSize(
  segmentsFromEnd: Iterable<Segment>,
  tokenizer: Tokenizer,
  startupTokens: () => number,
): ContextSize {
  let later = 0
  for (const segment of segmentsFromEnd) {
    if (segment.kind === 'step' && segment.usage) {
      const results = { ...segment, rows: segment.rows.filter((row) => !row.isReply) }
      return { tokens: Math.round(segment.usage.after + estimateSegment(results, tokenizer) + later), measured: true }
    }
    later += estimateSegment(segment, tokenizer)
    if (segment.kind === 'compaction') break
  }
  return { tokens: Math.round(startupTokens() + later), measured: false }
}
