import { carryOn } from './endings.ts'
import { type ActorEvent, type Event, type Facts, type GateEvent, next, type Transition } from './events.ts'
import { afterGateStored, hasLapsed, reduceGate } from './gate.ts'
import {
  afterTurn,
  onArrival,
  onCommand,
  whenBotIsDue,
  whenCompacting,
  whenTurnIsKeptOpen,
  withTurnEnded,
} from './starts.ts'
import { ARMED, INITIAL_STATE, ownerOf, type State } from './state.ts'
import { reduceTask } from './task.ts'

/** Longer than a model call may take. After it, another actor may take a session from an owner that has gone quiet. */
const LEASE_MS = 15 * 60_000
const GATE_EVENTS: Event['kind'][] = ['tool-used', 'stopping', 'api-error', 'compacted', 'handoff-requested']

function isGateEvent(event: Event): event is GateEvent {
  return GATE_EVENTS.includes(event.kind)
}

function isFromOutside(event: Event): event is GateEvent | ActorEvent {
  return 'actor' in event || isGateEvent(event)
}

/** Whether the session's owner was killed, or has been quiet for so long that another actor may have the session. */
function isAbandoned({ phase }: State, event: GateEvent | ActorEvent, facts: Facts): boolean {
  if (!('owner' in phase) || ('actor' in event && event.actor.id === phase.owner.id)) return false
  return !facts.isOwnerRunning || ('actor' in event && Math.abs(facts.now - phase.since) > LEASE_MS)
}

function withinTask(state: State, event: Event, facts: Facts): Transition {
  const { phase } = state
  return 'task' in phase ? reduceTask({ ...state, phase }, event, facts) : next(state)
}

/** A successor that was not switched to would fall behind, so it is taken back. */
function release(state: State): Transition {
  const { phase } = state
  const withdrawal =
    phase.name === 'switching' ? [{ job: { kind: 'withdraw', successor: phase.successor } } as const] : []
  return next(ownerOf(phase) ? { ...state, phase: ARMED } : state, ...withdrawal)
}

function reduceActor(state: State, event: ActorEvent, facts: Facts): Transition {
  const owner = ownerOf(state.phase)
  if (event.kind === 'compacting') return whenCompacting(state, event, facts)
  if (event.kind === 'look' && event.hasSent && state.interruption?.sender === event.actor.id)
    return next({ ...state, interruption: undefined })
  if (owner && owner.id !== event.actor.id) {
    if (event.kind === 'turn-ended') return next(withTurnEnded(state, event, facts))
    return event.kind === 'command' || event.kind === 'bot-due'
      ? next(state, { notice: { kind: 'busy' } })
      : next(state)
  }
  switch (event.kind) {
    case 'turn-ended':
      return afterTurn(state, event, facts)
    case 'held':
      return whenTurnIsKeptOpen(state, facts)
    case 'command':
      return onCommand(state, event, facts)
    case 'bot-due':
      return whenBotIsDue(state, event, facts)
    case 'arrived':
      return onArrival(state, event, facts)
    case 'left':
      return release(state)
    default:
      return event.kind === 'idle' && !('task' in state.phase)
        ? carryOn(state, event.actor, facts)
        : withinTask(state, event, facts)
  }
}

function decide(before: State, event: Event, facts: Facts): Transition {
  const { phase } = before
  if (!isFromOutside(event)) {
    return event.kind === 'stored' && !('task' in phase)
      ? afterGateStored(before, event, facts)
      : withinTask(before, event, facts)
  }
  const isFree = isAbandoned(before, event, facts)
  // A reload in place is recorded before anything else happens, even if its owner was killed just after the swap.
  const isOwnersEvent = 'actor' in event && event.actor.id === ownerOf(phase)?.id && event.kind !== 'look'
  if (phase.name === 'swapping' && (isFree || isOwnersEvent)) {
    // Recording it must not give the session back to an owner that has gone quiet.
    const events: Event[] = isFree ? [{ kind: 'left', actor: phase.owner }, event] : [event]
    const repeats = events.map((again) => ({ job: { kind: 'repeat', event: again } }) as const)
    return next(before, { job: { kind: 'record-swap', record: phase.record } }, ...repeats)
  }

  const state = isFree || hasLapsed(phase, facts) ? { ...before, phase: ARMED } : before
  if (!isGateEvent(event)) return reduceActor(state, event, facts)
  // One actor at a time: the gate keeps quiet while another has the session.
  return ownerOf(state.phase) ? next(state) : reduceGate(state, event, facts)
}

/** The one place that decides what happens to a session. It touches nothing: its caller stores the state and acts. */
export function reduce(before: State, event: Event, facts: Facts): Transition {
  const { state, effects } = decide(before, event, facts)
  const { phase, interruption } = state
  // A successor learns of interrupted work before the switch, in case the actor is killed just after it.
  const known = before.phase.name === 'switching' ? before.interruption : undefined
  if (phase.name !== 'switching' || phase.owner.kind === 'bot' || interruption === known) return { state, effects }
  const seed = { ...INITIAL_STATE, interruption }
  return next(state, { job: { kind: 'seed-successor', successor: phase.successor, state: seed } }, ...effects)
}
