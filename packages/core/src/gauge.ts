import { type ContextSize, contextSize, estimateText } from '@forge/cut'
import { type GatePoint, gatePoint } from '@forge/handoff'
import type { Session, Window, WindowHints } from '@forge/runtimes'
import type { Config } from './config/load.ts'

export function startupTokensOf(session: Session): number {
  return session.startupTokens((text) => estimateText(text, session.model().tokenizer))
}

export function contextOf(session: Session): ContextSize {
  return contextSize(session.segmentsFromEnd(), session.model().tokenizer, () => startupTokensOf(session))
}

export function gateOf(window: Window, config: Config): GatePoint {
  return gatePoint(window, {
    tokens: config['gate.tokens'],
    threshold: config['gate.threshold'],
    summaryBudget: config['handoff.summary_budget'],
  })
}

/** Without an `observed` size, the limits are those of a fresh process. */
export function limitsOf(
  session: Session,
  config: Config,
  hints: Omit<WindowHints, 'configured'>,
): { window: Window; gate: GatePoint } {
  const window = session.window({ ...hints, configured: config['gate.window'] })
  return { window, gate: gateOf(window, config) }
}
