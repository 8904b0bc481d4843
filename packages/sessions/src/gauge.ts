import { type Config, DEFAULT_THRESHOLD } from '@forge/config'
import { type ContextSize, contextSize, estimateText } from '@forge/cut'
import { type GatePoint, gatePoint } from '@forge/handoff'
import type { SessionRecord } from '@forge/history'
import type { Session, Window, WindowHints } from '@forge/runtimes'
import { isRunning } from '@forge/system'
import { overflowOf } from './overflow.ts'

/** Starting fuller than this share of the gate point, a new session is soon full again. */
export const START_SHARE = 0.7

export function startupTokensOf(session: Session): number {
  return session.startupTokens((text) => estimateText(text, session.model().tokenizer))
}

export function contextOf(session: Session): ContextSize {
  return contextSize(session.contextFromEnd(), session.model().tokenizer, () => startupTokensOf(session))
}

export function gateOf(window: Window, config: Config): GatePoint {
  return gatePoint(window, {
    tokens: config['gate.tokens'],
    threshold: config['gate.threshold'] ?? window.threshold ?? DEFAULT_THRESHOLD,
    summaryBudget: config['handoff.summary_budget'],
  })
}

export function isGuess({ source, mayBeGuess }: Window): boolean {
  return source === 'default' || mayBeGuess === true
}

/** What Forge has been told of a session, or has learnt of it earlier. */
export type ClientReports = Pick<SessionRecord, 'reportedWindow' | 'client' | 'launch' | 'overflow'>

export function hintsOf(config: Config, { reportedWindow, client, launch }: ClientReports): WindowHints {
  const { processId = 0, window, compactsAt, model } = client ?? {}
  const live = window && compactsAt && isRunning(processId) ? { tokens: window, compactsAt, model } : undefined
  return { configured: config['gate.window'], reported: reportedWindow, live, launch }
}

export interface Limits {
  window: Window
  gate: GatePoint
  /** What is worth remembering of an overflow. */
  overflow: SessionRecord['overflow']
  hasOverflowed: boolean
}

/** `observed` is a context size that the API has taken. Without it, the limits are those of a fresh process. */
export function limitsOf(session: Session, config: Config, reports: ClientReports, observed?: number): Limits {
  const { learnt, hasOverflowed } = overflowOf(session, reports.overflow)
  const overflow = learnt?.model === session.model().id ? learnt : undefined
  const window = session.window({ ...hintsOf(config, reports), observed, overflow })
  // A compaction that the window has not followed had another cause.
  const isOverflow = learnt?.basis !== 'compaction' || (window.source === 'usage' && window.tokens === learnt.tokens)
  return { window, gate: gateOf(window, config), overflow: isOverflow ? learnt : undefined, hasOverflowed }
}
