import { type ContextSize, contextSize, estimateText } from '@forge/cut'
import { type GatePoint, gatePoint } from '@forge/handoff'
import type { GateState } from '@forge/history'
import type { Session, Window } from '@forge/runtimes'
import { isRunning } from '@forge/transcript'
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

/** What a session's runtime has told Forge. */
export type Told = Pick<GateState, 'reportedWindow' | 'client'>

/** A running client knows its own limits best, so only the user's figure stands against them. */
export function asTold(window: Window, { client }: Told): Window {
  if (!client?.window || !client.compactsAt || !isRunning(client.processId)) return window
  if (window.source === 'config') return { ...window, compactsAt: Math.min(window.compactsAt, client.compactsAt) }
  return { tokens: client.window, source: 'runtime', compactsAt: client.compactsAt }
}

/** Without an `observed` context size, the limits are those of a fresh process. */
export function limitsOf(
  session: Session,
  config: Config,
  told: Told,
  observed?: number,
): { window: Window; gate: GatePoint } {
  const hints = { configured: config['gate.window'], reported: told.reportedWindow, observed }
  const window = asTold(session.window(hints), told)
  return { window, gate: gateOf(window, config) }
}
