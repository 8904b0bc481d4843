// The events on which an actor takes a session.
import { finish } from './endings.ts'
import { type Effect, type EventOf, type Facts, next, type Transition } from './events.ts'
import { isAutopilotOn, isFull, postponed, reloadsMidTurn } from './gate.ts'
import { type Actor, type GatePhase, type Interruption, ownerOf, type State, type Task } from './state.ts'

const WAIT: Effect = { order: { kind: 'wait' } }

/** After a failure, the session is reloaded in place once more before a rollover is tried again. */
function needsNewFile({ failures }: State, facts: Facts): boolean {
  return facts.canReloadInPlace && facts.isDueForRollover && failures === 0
}

export function isDue(state: State, facts: Facts): boolean {
  return isFull(facts) || needsNewFile(state, facts)
}

/** Which kind of reload autopilot makes at a pause. */
export function automaticGoal(state: State, facts: Facts): Task['goal'] {
  return facts.canReloadInPlace && !facts.hasOverflowed && !needsNewFile(state, facts) ? 'in-place' : 'new-session'
}

function waitingFor(task: Task, state: State, owner: Actor, facts: Facts): State {
  return { ...state, phase: { name: 'waiting', task, owner, since: facts.now } }
}

/** Work stays interrupted through turns that nobody typed, such as a subagent's report, until the person takes over. */
function interruptionAfter(
  { actor, isAnswered, byPerson }: EventOf<'turn-ended'>,
  before: Interruption | undefined,
): Interruption | undefined {
  if (!isAnswered || !before || (before.stage !== 'noticed' && byPerson)) return undefined
  return before.sender === actor.id ? before : { stage: 'stopped', isForced: before.isForced }
}

export function withTurnEnded(state: State, event: EventOf<'turn-ended'>, facts: Facts): State {
  const isOff = facts.autopilotOnAt === undefined
  return { ...state, interruption: isOff ? undefined : interruptionAfter(event, state.interruption) }
}

export function afterTurn(before: State, event: EventOf<'turn-ended'>, facts: Facts): Transition {
  const state = withTurnEnded(before, event, facts)
  // A task is already running. `wait` is sent again, in case its owner has lost track of it.
  if (ownerOf(state.phase)) return next(state, WAIT)
  const phase = state.phase as GatePhase
  const undoesCompaction = phase.name === 'compacted' || undefined
  if (isAutopilotOn(state, facts) && facts.hasOverflowed) {
    const stopped: State = { ...state, interruption: { stage: 'stopped', isForced: true } }
    return next(waitingFor({ goal: 'new-session', trigger: 'auto' }, stopped, event.actor, facts), WAIT)
  }
  // After Escape the person is about to speak, and after any other API error a request would fail too.
  if (isAutopilotOn(state, facts) && event.isAnswered && (isDue(state, facts) || undoesCompaction)) {
    const task = { goal: automaticGoal(state, facts), trigger: 'auto', undoesCompaction } as const
    return next(waitingFor(task, state, event.actor, facts), WAIT)
  }
  const wasLeftToMod = isAutopilotOn(state, facts) && phase.name === 'due' && !phase.isCommitted
  return finish(state, event.actor, facts, { phase: wasLeftToMod ? postponed(facts) : phase })
}

/** Past the gate point, ends a turn that a goal or a hook keeps open, unless the session will be reloaded mid-turn. */
export function whenTurnIsKeptOpen(state: State, facts: Facts): Transition {
  const mayEnd = isAutopilotOn(state, facts) && state.phase.name !== 'asking' && !reloadsMidTurn(state, facts)
  if (!mayEnd || !(isFull(facts) || state.phase.name === 'compacted')) return next(state)
  return next({ ...state, interruption: { stage: 'noticed', isForced: true } }, { order: { kind: 'end-turn' } })
}

export function onCommand(
  state: State,
  { actor, goal, retain, focus, isBusy }: EventOf<'command'>,
  facts: Facts,
): Transition {
  if (isBusy) return next(state, { notice: { kind: 'busy' } })
  const reload = facts.canReloadInPlace && !facts.hasOverflowed ? 'in-place' : 'new-session'
  const task: Task = { goal: goal === 'handoff' ? goal : reload, trigger: 'manual', retain, focus }
  return next(waitingFor(task, state, actor, facts), { notice: { kind: 'begun', task } }, WAIT)
}

export function whenBotIsDue(state: State, { actor }: EventOf<'bot-due'>, facts: Facts): Transition {
  return next(waitingFor({ goal: 'new-session', trigger: 'auto' }, state, actor, facts), WAIT)
}

function taskOfCompaction(
  state: State,
  { actor, trigger, focus }: EventOf<'compacting'>,
  facts: Facts,
): Task | undefined {
  const { phase } = state
  const own = 'task' in phase && phase.owner.id === actor.id && phase.task.goal === 'in-place' ? phase.task : undefined
  // The mod's own /compact looks as if the person had typed it.
  if (own && (phase.name === 'starting' || own.trigger === 'manual')) return { ...own, focus: focus ?? own.focus }
  if (!isAutopilotOn(state, facts)) return undefined
  if (facts.canReloadInPlace) return { goal: 'in-place', trigger, focus }
  return trigger === 'auto' ? { goal: 'before-compaction', trigger } : undefined
}

/** A compaction cannot wait, so it takes the session from any task that has not yet made a successor. */
export function whenCompacting(state: State, event: EventOf<'compacting'>, facts: Facts): Transition {
  const task = state.phase.name === 'switching' ? undefined : taskOfCompaction(state, event, facts)
  if (!task) return next(state)
  const phase = { name: 'fetching', requests: 1, attempt: {}, task, owner: event.actor, since: facts.now } as const
  return next({ ...state, phase }, { order: { kind: 'ask', task, problem: undefined, questions: [] } })
}

export function onArrival(state: State, event: EventOf<'arrived'>, facts: Facts): Transition {
  const { actor, interruption, shellFolder, warnings } = event
  const notice = { kind: 'reloaded', isInPlace: false, warnings } as const
  return finish({ ...state, interruption }, actor, facts, { notice, shellFolder })
}
