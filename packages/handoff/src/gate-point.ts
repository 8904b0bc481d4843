import { NOTE_BUDGET } from './handoff.ts'

export interface GateSettings {
  tokens: number | undefined
  threshold: number
  summaryBudget: number
}

export interface GatePoint {
  tokens: number
  source: 'gate.tokens' | 'gate.threshold' | 'compaction'
}

/** Room for the step that is under way when the gate point is passed. */
const STEP_ROOM = 20_000

/** The context size at which a handoff is due: early enough to ask for it twice before the runtime compacts. */
export function gatePoint(window: { tokens: number; compactsAt: number }, settings: GateSettings): GatePoint {
  const wanted: GatePoint =
    settings.tokens === undefined
      ? { tokens: Math.round(window.tokens * settings.threshold), source: 'gate.threshold' }
      : { tokens: settings.tokens, source: 'gate.tokens' }
  // A handoff is reckoned at a token a character, as in Chinese. The floor serves windows too small for all that room.
  const room = STEP_ROOM + 2 * (settings.summaryBudget + NOTE_BUDGET)
  const latest = Math.max(window.compactsAt - room, Math.round(window.compactsAt / 4))
  return wanted.tokens <= latest ? wanted : { tokens: latest, source: 'compaction' }
}
