import { type ContextSize, contextSize, estimateText } from '@forge/cut'
import { type GatePoint, gatePoint } from '@forge/handoff'
import type { Session, Window } from '@forge/runtimes'
import type { Config } from './config/load.ts'

export function startupTokensOf(session: Session): number {
  return session.startupTokens((text) => estimateText(text, session.model().tokenizer))
}

export function contextOf(session: Session): ContextSize {
  return contextSize(session.segmentsFromEnd(), session.model().tokenizer, () => startupTokensOf(session))
}

/** `observed` is the context's present size. Left out, the limits are those of a fresh process. */
export function limitsOf(session: Session, config: Config, observed?: number): { window: Window; gate: GatePoint } {
  const window = session.window({ configured: config['gate.window'], observed })
  const gate = gatePoint(window, {
    tokens: config['gate.tokens'],
    threshold: config['gate.threshold'],
    summaryBudget: config['handoff.summary_budget'],
  })
  return { window, gate }
}
