// A task from the pause at which it is planned to its end: the handoff is fetched, and then the reload is made.
import { MOST_REQUESTS, type Nudge, requestedTurnIn, review } from '@forge/handoff'
import type { Warning } from '@forge/messages'
import { excerpt, say, warning } from '@forge/messages'
import { fail, finish, stop } from './endings.ts'
import { type Effect, type Event, type EventOf, type Facts, next, type Transition } from './events.ts'
import { isAutopilotOn, settled } from './gate.ts'
import { automaticGoal, isDue } from './starts.ts'
import { ARMED, type Interruption, type State, type Task, type TaskPhase, type TaskStage } from './state.ts'

/** A state in which an actor has the session for a task. */
type Busy = State & { phase: TaskPhase }

function advance(
  state: Busy,
  stage: TaskStage,
  facts: Facts,
  effect: Effect,
  task: Task = state.phase.task,
): Transition {
  return next({ ...state, phase: { ...stage, task, owner: state.phase.owner, since: facts.now } }, effect)
}

function waitAgain(state: Busy, facts: Facts, task?: Task): Transition {
  return advance(state, { name: 'waiting' }, facts, { order: { kind: 'wait' } }, task)
}

function withWarnings(task: Task, warnings: Warning[]): Task {
  return { ...task, warnings: [...(task.warnings ?? []), ...warnings] }
}

function isAutopilotTask({ task, owner }: TaskPhase): boolean {
  return task.trigger === 'auto' && owner.kind !== 'bot'
}

/** Anything may have happened during the wait, so the task is planned afresh. */
function atPause(state: Busy, { isRewound }: EventOf<'idle'>, facts: Facts): Transition {
  const { phase } = state
  const isAutomatic = isAutopilotTask(phase)
  if (isRewound) {
    const uninterrupted = { ...state, interruption: undefined }
    const cause = say('task/rewind-not-saved')
    return isAutomatic ? finish(uninterrupted, phase.owner, facts) : fail(uninterrupted, phase, facts, cause)
  }
  if (isAutomatic && !isAutopilotOn(state, facts)) return finish(state, phase.owner, facts)
  const task =
    isAutomatic && !phase.task.isCompactionRefused ? { ...phase.task, goal: automaticGoal(state, facts) } : phase.task
  return advance(state, { name: 'planning' }, facts, { job: { kind: 'plan', task } }, task)
}

function questionsFor({ phase, interruption }: Busy, facts: Facts): Nudge[] {
  if (phase.task.goal === 'in-place' || phase.owner.kind === 'bot') return []
  const mayHaveFinished = interruption?.stage === 'stopped' && !interruption.isForced
  const endsJobs = phase.task.goal === 'new-session' && phase.task.trigger === 'auto' && facts.hasScheduledJobs
  return [...(mayHaveFinished ? (['interrupted'] as const) : []), ...(endsJobs ? (['jobs-end'] as const) : [])]
}

function ask(state: Busy, stage: Extract<TaskStage, { name: 'fetching' }>, facts: Facts): Transition {
  const { problem } = stage
  const questions = questionsFor(state, facts)
  return advance(state, stage, facts, { order: { kind: 'ask', task: state.phase.task, problem, questions } })
}

function switchTo(state: Busy, successor: string, facts: Facts, shellFolder?: string, task?: Task): Transition {
  const stage = { name: 'switching', successor, shellFolder } as const
  return advance(state, stage, facts, { order: { kind: 'switch', successor } }, task)
}

function afterPlan(state: Busy, findings: EventOf<'planned'>, facts: Facts): Transition {
  const { phase } = state
  const { task } = phase
  const { hasHandoff, anchor, loop, earlier } = findings
  const firstRequest = { name: 'fetching', requests: 1, attempt: {}, anchor } as const
  if (task.goal === 'handoff') return ask(state, firstRequest, facts)
  if (isAutopilotTask(phase)) {
    // Below the gate point, reload only to restore compacted turns, and only if the handoff is still usable.
    if (!isDue(state, facts) && !(task.undoesCompaction && hasHandoff)) return finish(state, phase.owner, facts)
    if (loop) return stop(state, phase, facts, loop)
  }
  if (task.goal === 'in-place') return advance(state, { name: 'starting' }, facts, { order: { kind: 'compact' } })
  if (earlier?.kind === 'ready') return switchTo(state, earlier.successor, facts)
  if (earlier) return (isAutopilotTask(phase) ? stop : fail)(state, phase, facts, earlier.reason)
  if (!hasHandoff && task.handoff) return fail(state, phase, facts, say('task/outrun'))
  if (!hasHandoff) return ask(state, firstRequest, facts)
  if (findings.hasGrown) return waitAgain(state, facts)
  return advance(state, { name: 'building' }, facts, { job: { kind: 'make-successor' } })
}

/** The agent may say that it had finished anyway, or that it wants a turn to schedule its jobs again. */
function interruptionAfter(reply: string, state: Busy, facts: Facts): Interruption | undefined {
  const wish = requestedTurnIn(reply)
  const asked = questionsFor(state, facts)
  if (wish === 'wake' && asked.includes('jobs-end')) return { stage: 'stopped', isForced: false }
  return wish === 'waiting' && asked.includes('interrupted') ? undefined : state.interruption
}

function afterAnswer(before: Busy, { reply, previousSummary, failure }: EventOf<'answered'>, facts: Facts): Transition {
  const { phase } = before
  if (phase.name !== 'fetching') return next(before)
  const { task, requests, attempt, anchor } = phase
  const state = { ...before, interruption: interruptionAfter(reply, before, facts) }
  // In place a reload costs one model call, as a compaction does, unless the answer cannot be used at all.
  const criteria = { summaryBudget: facts.summaryBudget, previousSummary, acceptsOverrun: task.goal === 'in-place' }
  // A failed request is not repeated, but what an earlier reply held may still be usable.
  const reviewed = review(reply, attempt, failure ? MOST_REQUESTS : requests, criteria)
  if (reviewed.kind === 'accept') return next(state, { job: { kind: 'store', accepted: reviewed, anchor, task } })
  if (failure) return fail(state, phase, facts, failure.cause, failure.isTemporary)
  if (reviewed.kind === 'fail') return fail(state, phase, facts, say('task/asked-twice', { problem: reviewed.problem }))
  const { problem, attempt: soFar } = reviewed
  return ask(state, { name: 'fetching', requests: requests + 1, attempt: soFar, anchor, problem }, facts)
}

function afterStored(before: Busy, { name, warnings }: EventOf<'stored'>, facts: Facts): Transition {
  const state = { ...before, handoff: name }
  const task = { ...withWarnings(state.phase.task, warnings), handoff: name }
  if (task.goal === 'in-place')
    return advance(state, { name: 'building' }, facts, { job: { kind: 'make-swap', task } }, task)
  if (task.goal === 'new-session') return waitAgain(state, facts, task)
  const phase = task.goal === 'handoff' ? settled(facts) : ({ name: 'compacted' } as const)
  return finish(state, state.phase.owner, facts, { phase, notice: { kind: 'handoff-saved', task, warnings } })
}

function afterSwap(state: Busy, { hasHappened }: EventOf<'swap-checked'>, facts: Facts): Transition {
  const { phase } = state
  if (!hasHappened) return fail(state, phase, facts, say('task/swap-not-taken'), true)
  const notice = { kind: 'reloaded', isInPlace: true, warnings: phase.task.warnings ?? [] } as const
  return finish({ ...state, failures: 0, handoff: undefined }, phase.owner, facts, { notice })
}

function afterSwitch(state: Busy): Transition {
  const { phase, interruption } = state
  if (phase.name !== 'switching') return next(state)
  const { shellFolder, task } = phase
  const order = { kind: 'hand-over', interruption, shellFolder, warnings: task.warnings ?? [] } as const
  return next({ ...state, phase: ARMED, interruption: undefined, failures: 0 }, { order })
}

/** A client that will not compact, because of a setting or a hook, can still be given a new session. */
function afterRefusal(state: Busy, problem: string, facts: Facts): Transition {
  const task = withWarnings(state.phase.task, [warning('compaction-refused', { problem: excerpt(problem) })])
  return waitAgain(state, facts, { ...task, goal: 'new-session', isCompactionRefused: true })
}

/** After the client did not compact or switch. An unused successor would fall behind its source, so it is withdrawn. */
function afterNothingChanged(state: Busy, { problem }: EventOf<'stayed'>, facts: Facts): Transition {
  const { phase } = state
  if (phase.task.goal === 'in-place' && (phase.name === 'starting' || phase.name === 'fetching'))
    return problem === undefined ? waitAgain(state, facts) : afterRefusal(state, problem, facts)
  if (phase.name !== 'switching') return next(state)
  const outcome =
    problem === undefined
      ? waitAgain(state, facts, { ...phase.task, warnings: [] })
      : fail(state, phase, facts, say('task/switch-failed', { problem }))
  return next(outcome.state, { job: { kind: 'withdraw', successor: phase.successor } }, ...outcome.effects)
}

/** For an event from the task's owner, or the result of one of its jobs. */
export function reduceTask(state: Busy, event: Event, facts: Facts): Transition {
  const { phase } = state
  switch (event.kind) {
    case 'idle':
      return atPause(state, event, facts)
    case 'planned':
      return afterPlan(state, event, facts)
    case 'answered':
      return afterAnswer(state, event, facts)
    case 'stored':
      return afterStored(state, event, facts)
    case 'successor-made':
      return switchTo(state, event.successor, facts, event.shellFolder, withWarnings(phase.task, event.warnings))
    case 'swap-made': {
      const task = withWarnings(phase.task, event.warnings)
      return advance(state, { name: 'swapping', record: event.record }, facts, { order: { kind: 'swap' } }, task)
    }
    case 'swap-checked':
      return afterSwap(state, event, facts)
    case 'switched':
      return afterSwitch(state)
    case 'stayed':
      return afterNothingChanged(state, event, facts)
    case 'failed':
    case 'job-failed':
      return fail(state, phase, facts, event.cause)
    default:
      return next(state)
  }
}
