import { postponed } from '@forge/handoff'
import type { GateState } from '@forge/history'
import { readGate } from '../gate/reading.ts'
import { withConversation } from '../sessions/scan.ts'
import { finish } from './carry-on.ts'
import type { ModCall } from './mod-call.ts'
import type { EventOf, Outcome } from './protocol.ts'

/** Work stays interrupted through turns that nobody typed, such as a subagent's report, until the person takes over. */
function interruptionAfter(
  { isAnswered, byPerson }: EventOf<'turn-ended'>,
  { interruption }: GateState,
): GateState['interruption'] {
  if (!isAnswered) return undefined
  return interruption === 'noticed' || (interruption && !byPerson) ? 'stopped' : undefined
}

/** The runtime's count says so before the file does. Once the file has settled, that decides. */
function mayBeDue(call: ModCall): boolean {
  const { contextTokens = 0 } = call.report
  const state = call.state()
  const facts = withConversation(call.file, (session) => readGate(session, call.forge.config, state, undefined).facts)
  if (!facts) return contextTokens > 0 && call.file.path !== ''
  return state.autopilot?.compacted === true || Math.max(facts.contextTokens, contextTokens) >= facts.gateTokens
}

export async function afterTurn(call: ModCall, event: EventOf<'turn-ended'>): Promise<Outcome> {
  const { state: standing } = call.standing()
  if (standing === 'off') {
    await call.update(() => ({ interruption: undefined }))
    return {}
  }
  await call.update((state) => {
    const { crossing, interruption } = state
    const isTakenOver = standing === 'on' && interruption === 'noticed' && crossing?.phase === 'due'
    return { interruption: interruptionAfter(event, state), crossing: isTakenOver ? postponed(crossing) : crossing }
  })
  // After Escape the person is about to speak, and after an API error a fork would fail too.
  if (standing === 'on' && event.isAnswered && mayBeDue(call)) return { order: { kind: 'wait', job: { goal: 'auto' } } }
  return finish(call)
}

/**
 * A goal can keep one turn going until the runtime compacts. Past the gate point the turn ends all the same, and
 * whatever held it has its say again when the turn after the switch ends.
 */
export async function whenHeld(call: ModCall): Promise<Outcome> {
  const isGateAsking = call.state().crossing?.phase === 'asked'
  if (call.standing().state !== 'on' || isGateAsking || !mayBeDue(call)) return {}
  await call.update(({ autopilot }) => ({ interruption: 'noticed', autopilot: { ...autopilot, isHeld: true } }))
  return { order: { kind: 'end-turn' } }
}
