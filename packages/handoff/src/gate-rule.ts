import { type Attempt, type Review, review } from './review.ts'

/** What has happened since the context passed the gate point. With none, the gate is armed. */
export interface Crossing {
  /**
   * `due`: the next end of a turn brings a request. `asked`: a reply is awaited. `settled`: a handoff was stored, or
   * the gate gave up.
   */
  phase: 'due' | 'asked' | 'settled'
  requests: number
  attempt: Attempt
  /** The size of the context, and of the session's file, when it entered this phase. */
  tokens: number
  offset: number
  /** In place of the usual growth after which a settled gate arms again. */
  regrowth?: number
}

export interface GateFacts {
  contextTokens: number
  gateTokens: number
  /** Growth after which a settled gate arms again. */
  regrowth: number
  summaryBudget: number
  offset: number
}

export type StopVerdict =
  | { kind: 'pass' }
  | { kind: 'ask'; problem: string | undefined; next: Crossing }
  | { kind: 'store'; accepted: Extract<Review, { kind: 'accept' }>; next: Crossing }
  | { kind: 'give-up'; problem: string; next: Crossing }

/** A context that has shrunk by more than this was rewound, to before what the handoff describes. */
const REWIND = 10_000
/** Enough work between two mid-turn notices that a reload which keeps failing does not stop every step. */
const RETRY_GROWTH = 10_000

/** The crossing, if it still holds. */
export function standingOf(
  crossing: Crossing | undefined,
  facts: GateFacts,
  hasCompacted: boolean,
): Crossing | undefined {
  if (!crossing || hasCompacted) return undefined
  if (crossing.phase !== 'settled') return crossing
  const growth = facts.contextTokens - crossing.tokens
  // A handoff that was asked for early does not stand in for the one at the gate point.
  const wasEarly = crossing.tokens < facts.gateTokens - REWIND
  return wasEarly || growth >= (crossing.regrowth ?? facts.regrowth) || growth < -REWIND ? undefined : crossing
}

export function dueAt({ contextTokens, offset }: Pick<GateFacts, 'contextTokens' | 'offset'>): Crossing {
  return { phase: 'due', requests: 0, attempt: {}, tokens: contextTokens, offset }
}

/** Whether the gate point has just been passed. */
export function isCrossing(standing: Crossing | undefined, facts: GateFacts): boolean {
  return standing === undefined && facts.contextTokens >= facts.gateTokens
}

/** What the end of a turn leads to. `reply` is read only when one is awaited. */
export function atStop(standing: Crossing | undefined, facts: GateFacts, reply: () => string): StopVerdict {
  const crossing = isCrossing(standing, facts) ? dueAt(facts) : standing
  if (!crossing || crossing.phase === 'settled') return { kind: 'pass' }
  const now = { tokens: Math.max(crossing.tokens, facts.contextTokens), offset: facts.offset }
  const asked: Crossing = { ...crossing, ...now, phase: 'asked', requests: crossing.requests + 1 }
  if (crossing.phase === 'due') return { kind: 'ask', problem: undefined, next: asked }

  const reviewed = review(reply(), crossing.attempt, crossing.requests, facts.summaryBudget)
  if (reviewed.kind === 'again')
    return { kind: 'ask', problem: reviewed.problem, next: { ...asked, attempt: reviewed.attempt } }
  const next: Crossing = { ...crossing, ...now, phase: 'settled', attempt: {} }
  return reviewed.kind === 'accept'
    ? { kind: 'store', accepted: reviewed, next }
    : { kind: 'give-up', problem: reviewed.problem, next }
}

/** A request that ended in an API error was never the agent's to answer, so it does not count. */
export function afterError(crossing: Crossing): Crossing {
  return crossing.phase === 'asked' ? { ...crossing, phase: 'due', requests: crossing.requests - 1 } : crossing
}

/** Autopilot has taken a crossing over. Should the session go on all the same, the gate soon arms again. */
export function postponed(crossing: Crossing): Crossing {
  return { ...crossing, phase: 'settled', regrowth: RETRY_GROWTH }
}
