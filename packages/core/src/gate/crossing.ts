import {
  atStop,
  type Crossing,
  dueAt,
  isCrossing,
  MID_TURN_NOTICE,
  MOST_REQUESTS,
  type StopVerdict,
} from '@forge/handoff'
import { type GateState, logHookFailure, pruneGateStates, writeGateState } from '@forge/history'
import type { HookAnswer, HookEvent, Session } from '@forge/runtimes'
import { replyTextOf } from '@forge/transcript'
import type { Forge } from '../forge.ts'
import { requestFor } from '../handoffs/request.ts'
import { saveHandoff } from '../handoffs/stored.ts'
import { shortId } from '../sessions/describe.ts'
import { readGate } from './reading.ts'

type EventOf<Kind> = Extract<HookEvent, { kind: Kind }>

/** Everything said since the request: the handoff is not the last of it when another hook kept the turn going. */
function repliesSince(session: Session, request: Crossing | undefined, lastReply: string | undefined): string {
  const replies = [lastReply ?? '']
  for (const segment of session.segmentsFromEnd()) {
    if ((segment.rows[0]?.offset ?? 0) < (request?.offset ?? 0) || segment.kind === 'request') break
    if (segment.kind === 'step') replies.unshift(replyTextOf(segment))
  }
  return replies.join('\n')
}

function carryOut(verdict: StopVerdict, forge: Forge, session: Session, event: HookEvent): HookAnswer | undefined {
  switch (verdict.kind) {
    case 'pass':
      return undefined
    case 'ask':
      return { kind: 'block', request: requestFor(forge, session, verdict.problem) }
    case 'store': {
      const { handoff, overrun } = verdict.accepted
      saveHandoff(forge, session, handoff, { origin: 'gate', occasion: event, isBot: event.headless })
      pruneGateStates(forge.home)
      const size = overrun ? `, whole although its summary is over the budget at ${overrun} characters` : ''
      return { kind: 'say', toUser: `Forge: handoff saved${size}. ${session.runtime.hooks.waysOn}` }
    }
    case 'give-up': {
      const cause = `gave up after ${MOST_REQUESTS} requests, so no handoff was stored. ${verdict.problem}`
      logHookFailure(forge.home, { code: 'gave-up', message: `In session ${shortId(session.id)} the gate ${cause}` })
      return { kind: 'say', toUser: `Forge ${cause} "forge reload --ask" tries again.` }
    }
  }
}

export function atEndOfTurn(
  forge: Forge,
  session: Session,
  event: EventOf<'stop'>,
  state: GateState,
): HookAnswer | undefined {
  const { facts, standing, reportedWindow } = readGate(session, forge.config, state, event.reportedWindow)
  const verdict = atStop(standing, facts, () => repliesSince(session, standing, event.lastReply))
  const answer = carryOut(verdict, forge, session, event)
  const crossing = verdict.kind === 'pass' ? standing : verdict.next
  const askedAt = verdict.kind === 'ask' ? Date.now() : undefined
  writeGateState(forge.home, event.sessionId, { ...state, crossing, reportedWindow, askedAt })
  return answer
}

export function afterTool(
  forge: Forge,
  session: Session,
  event: EventOf<'tool'>,
  state: GateState,
): HookAnswer | undefined {
  const { facts, standing, reportedWindow } = readGate(session, forge.config, state, event.reportedWindow)
  const crosses = isCrossing(standing, facts)
  const change: GateState = crosses ? { crossing: dueAt(facts), interruption: 'noticed' } : { crossing: standing }
  writeGateState(forge.home, event.sessionId, { ...state, ...change, reportedWindow })
  return crosses ? { kind: 'say', toAgent: MID_TURN_NOTICE } : undefined
}
