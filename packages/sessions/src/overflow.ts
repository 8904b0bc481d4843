import { contextSize } from '@forge/cut'
import type { SessionRecord } from '@forge/history'
import type { Session } from '@forge/runtimes'
import type { Segment } from '@forge/transcript'

/** A request that the API refused without naming a limit is taken to have been at most a quarter too large. */
const REFUSED_SHARE = 0.8
/** A size below this that no error has named is more likely a mistake than a model's window. */
const LEAST_ESTIMATE = 60_000

export interface OverflowFacts {
  /** What the latest overflow has shown a model to hold. */
  learnt: SessionRecord['overflow']
  /** The API has refused the context as it is now, so the agent can do nothing more in it. */
  hasOverflowed: boolean
}

/** What the end of a session shows of a context overflow. `stored` is what Forge learnt from an earlier one. */
export function overflowOf(session: Session, stored?: SessionRecord['overflow']): OverflowFacts {
  const row = session.latestOverflow()
  if (!row || (row.isCompaction && stored)) return { learnt: stored, hasOverflowed: false }
  const before: Segment[] = []
  let hasOverflowed = !row.isCompaction
  for (const segment of session.segmentsFromEnd()) {
    if ((segment.rows[0]?.offset ?? 0) > row.offset)
      hasOverflowed &&= segment.kind === 'prompt' || segment.kind === 'aside'
    else if (before.push(segment) && segment.kind === 'step') break
  }
  const step = before.at(-1)
  const { id: model, tokenizer } = step?.kind === 'step' ? step.model : session.model()
  if (row.limit && !row.isCompaction) return { learnt: { model, tokens: row.limit, basis: 'stated' }, hasOverflowed }
  const { tokens: refused, accepted = 0 } = contextSize(before, tokenizer, () => 0)
  const tokens = row.limit ?? Math.max(accepted, Math.round(refused * REFUSED_SHARE))
  const isBetter = tokens >= LEAST_ESTIMATE && !(stored?.model === model && stored.basis === 'stated')
  const basis = row.isCompaction ? 'compaction' : 'estimated'
  return { learnt: isBetter ? { model, tokens, basis } : stored, hasOverflowed }
}
