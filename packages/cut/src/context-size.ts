import type { Segment, Tokenizer } from '@forge/transcript'
import { estimateSegment } from './estimate.ts'

export interface ContextSize {
  tokens: number
  /** False when no reply since the last reload or compaction has reported a size, so that all of it is estimated. */
  measured: boolean
  /** The size of the last request that the API took, where that is measured. */
  accepted?: number
}

/** The system prompt and the tools are at least this much of a runtime's start-up text. */
const UNANNOUNCED_SHARE = 0.3

/** The part of the start-up text that these segments do not hold already, as announcements. */
export function startupBeside(segments: Segment[], startupTokens: number, tokenizer: Tokenizer): number {
  const rows = segments.flatMap((segment) => segment.rows.filter((row) => row.isAnnouncement))
  const announced = estimateSegment({ kind: 'aside', rows }, tokenizer)
  return Math.max(startupTokens - announced, startupTokens * UNANNOUNCED_SHARE)
}

/** How full a session's context is: the last size that the API reported, plus an estimate of what came after. */
export function contextSize(
  segmentsFromEnd: Iterable<Segment>,
  tokenizer: Tokenizer,
  startupTokens: () => number,
): ContextSize {
  const unmeasured: Segment[] = []
  let later = 0
  for (const segment of segmentsFromEnd) {
    if ('usage' in segment && segment.usage) {
      const results = { ...segment, rows: segment.rows.filter((row) => !row.isReply) }
      const tokens = Math.round(segment.usage.after + estimateSegment(results, tokenizer) + later)
      return { tokens, measured: true, accepted: segment.usage.before }
    }
    later += estimateSegment(segment, tokenizer)
    unmeasured.push(segment)
    if (segment.kind === 'compaction') break
  }
  return { tokens: Math.round(startupBeside(unmeasured, startupTokens(), tokenizer) + later), measured: false }
}
