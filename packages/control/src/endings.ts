// The ways in which a task ends. If Forge had stopped the agent, each of them tells the agent to carry on.

import { say } from '@forge/messages'
import { type Facts, type Notice, next, type Transition } from './events.ts'
import { postponed } from './gate.ts'
import { type Actor, ARMED, type GatePhase, type State, type TaskPhase } from './state.ts'

export const MOST_FAILURES = 3

interface Ending {
  /** The phase to go to if no work waits to be resumed. */
  phase?: GatePhase
  notice?: Notice
  shellFolder?: string
}

export function finish(
  state: State,
  owner: Actor,
  facts: Facts,
  { phase = ARMED, notice, shellFolder }: Ending = {},
): Transition {
  const told = notice ? [{ notice }] : []
  // A turn in a context that has overflowed would only fail again.
  if (facts.hasOverflowed) return next({ ...state, phase, interruption: undefined }, ...told)
  // A bot has no way to start a turn.
  if (state.interruption?.stage !== 'stopped' || owner.kind === 'bot') return next({ ...state, phase }, ...told)
  const resuming = { name: 'resuming', owner, since: facts.now, shellFolder } as const
  return next({ ...state, phase: resuming }, ...told, { order: { kind: 'wait' } })
}

/** Tells the agent to carry on, at the pause that `finish` waits for, unless the person has taken over meanwhile. */
export function carryOn(state: State, actor: Actor, facts: Facts): Transition {
  const { phase, interruption } = state
  const isResuming = phase.name === 'resuming'
  if (interruption?.stage !== 'stopped') return next(isResuming ? { ...state, phase: ARMED } : state)
  const order = { kind: 'carry-on', shellFolder: isResuming ? phase.shellFolder : undefined } as const
  const sending = { ...interruption, stage: 'sending', sender: actor.id } as const
  return next({ ...state, phase: postponed(facts), interruption: sending }, { order })
}

/** Whether the client's own compaction stands. It has no result if the first model call met a temporary error. */
function isCompacting(phase: TaskPhase, isTemporary = false): boolean {
  if (phase.task.goal !== 'in-place') return false
  return phase.name === 'fetching' ? phase.requests > 1 || !isTemporary : phase.name === 'building'
}

/** Stops autopilot for this session, which leaves it to the gate. */
export function stop(state: State, phase: TaskPhase, facts: Facts, reason: string): Transition {
  const notice = { kind: 'autopilot-stopped', reason, wasCompacting: isCompacting(phase) } as const
  return finish(
    { ...state, failures: 0, stop: { at: facts.nowText, reason, turnedOnAt: facts.autopilotOnAt } },
    phase.owner,
    facts,
    { notice },
  )
}

/** Ends a task that has failed. Only autopilot's failures count towards stopping it, and not temporary ones. */
export function fail(state: State, phase: TaskPhase, facts: Facts, cause: string, isTemporary = false): Transition {
  const { task, owner } = phase
  const counts = task.trigger === 'auto' && task.goal !== 'before-compaction' && owner.kind !== 'bot' && !isTemporary
  const failures = state.failures + Number(counts)
  if (counts && failures >= MOST_FAILURES)
    return stop(state, phase, facts, say('task/failed-often', { failures, cause }))
  const wasCompacting = isCompacting(phase, isTemporary)
  const notice = { kind: 'not-done', task, cause, wasCompacting, failures: counts ? failures : undefined } as const
  return finish({ ...state, failures }, owner, facts, { notice })
}
