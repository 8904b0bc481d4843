import { type Config, DEFAULT_THRESHOLD } from '@forge/config'
import { type ContextSize, contextSize, estimateText } from '@forge/cut'
import { type GatePoint, gatePoint } from '@forge/handoff'
import type { SessionRecord } from '@forge/history'
import type { Session, Window, WindowHints } from '@forge/runtimes'
import { isRunning } from '@forge/system'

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

/** What a session's runtime has told Forge. */
export type ClientReports = Pick<SessionRecord, 'reportedWindow' | 'client'>

export function hintsOf(config: Config, { reportedWindow, client }: ClientReports): WindowHints {
  const { processId = 0, window, compactsAt } = client ?? {}
  const live = window && compactsAt && isRunning(processId) ? { tokens: window, compactsAt } : undefined
  return { configured: config['gate.window'], reported: reportedWindow, live }
}

/** Without an `observed` context size, the limits are those of a fresh process. */
export function limitsOf(
  session: Session,
  config: Config,
  reports: ClientReports,
  observed?: number,
): { window: Window; gate: GatePoint } {
  const window = session.window({ ...hintsOf(config, reports), observed })
  return { window, gate: gateOf(window, config) }
}
