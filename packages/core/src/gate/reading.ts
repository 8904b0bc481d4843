import { type Crossing, type GateFacts, standingOf } from '@forge/handoff'
import type { GateState } from '@forge/history'
import type { Session } from '@forge/runtimes'
import { DEFAULT_AUTO_RETAIN } from '../config/keys.ts'
import type { Config } from '../config/load.ts'
import { contextOf, limitsOf } from '../gauge.ts'

/** Where a session stands against its gate point. */
export interface Reading {
  facts: GateFacts
  /** The crossing in the state, if it still holds. */
  standing: Crossing | undefined
  /** Some reply has reported a size. */
  isMeasured: boolean
  /** The runtime's report, where the window rests on it. Stored, it lets `forge status` show the same figure. */
  reportedWindow: number | undefined
}

export function readGate(session: Session, config: Config, state: GateState, report: number | undefined): Reading {
  const context = contextOf(session)
  const reported = report ?? state.reportedWindow
  const { window, gate } = limitsOf(session, config, { ...state, reportedWindow: reported }, context.tokens)
  const facts = {
    contextTokens: context.tokens,
    gateTokens: gate.tokens,
    regrowth: config['autopilot.retain'] ?? DEFAULT_AUTO_RETAIN,
    summaryBudget: config['handoff.summary_budget'],
    offset: session.size,
  }
  const { crossing } = state
  return {
    facts,
    standing: standingOf(crossing, facts, crossing !== undefined && session.hasCompactedSince(crossing.offset)),
    isMeasured: context.measured,
    reportedWindow: window.source === 'reported' ? reported : undefined,
  }
}
