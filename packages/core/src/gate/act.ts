import { afterError, renderRedLines } from '@forge/handoff'
import { type GateState, writeGateState } from '@forge/history'
import type { HookAnswer, HookEvent, Runtime } from '@forge/runtimes'
import { Forge } from '../forge.ts'
import { readRedLines } from '../red-lines.ts'
import { withSession } from '../sessions/scan.ts'
import { afterTool, atEndOfTurn } from './crossing.ts'
import { withGateState } from './lock.ts'
import { atEnd, atStart } from './start.ts'
import { tellDaemon } from './tell-daemon.ts'
import type { Task } from './triage.ts'

function afterCompaction(forge: Forge, runtime: Runtime, event: HookEvent, state: GateState): HookAnswer | undefined {
  // The notice is compacted away with the rest, but an agent that has stopped still stands.
  const interruption = state.interruption === 'stopped' ? 'stopped' : undefined
  if (state.crossing) writeGateState(forge.home, event.sessionId, { ...state, crossing: undefined, interruption })
  const redLines = readRedLines(forge, event.project)
  return redLines ? { kind: 'say', toAgent: renderRedLines(redLines, runtime.hooks.room.limit) } : undefined
}

function answer(
  forge: Forge,
  runtime: Runtime,
  event: HookEvent,
  state: GateState,
): HookAnswer | undefined | Promise<HookAnswer | undefined> {
  const file = { runtime, path: event.path }
  switch (event.kind) {
    case 'stop':
      return withSession(file, (session) => atEndOfTurn(forge, session, event, state))
    case 'tool':
      return withSession(file, (session) => afterTool(forge, session, event, state))
    case 'start':
      return atStart(forge, runtime, event, state)
    case 'compacted':
      return afterCompaction(forge, runtime, event, state)
    case 'end':
      return atEnd(forge, runtime, event, state)
    case 'permission':
    case 'resumed':
      return undefined
    case 'api-error':
      writeGateState(forge.home, event.sessionId, { ...state, crossing: state.crossing && afterError(state.crossing) })
      return undefined
  }
}

function actForGate(
  forge: Forge,
  runtime: Runtime,
  { event, startedAt, listener }: Task,
): Promise<HookAnswer | undefined> {
  return withGateState(forge, event.sessionId, (state) => {
    const { askedAt = 0 } = state
    // A hook that began before the request is a twin from another settings file, and holds no answer to it.
    if (event.kind === 'stop' && startedAt < askedAt && askedAt <= Date.now()) return undefined
    // Only the mod or the daemon can tell an agent to carry on.
    const isAlone = event.kind === 'stop' && !event.hasMod && !listener
    return answer(forge, runtime, event, isAlone ? { ...state, interruption: undefined } : state)
  })
}

/** Does what a task calls for, and gives the object that the hook prints, if any. State is written before that. */
export async function act(task: Task): Promise<object | undefined> {
  const { event, env, listener } = task
  const forge = new Forge({ env, cwd: event.project })
  const runtime = forge.runtimeNamed(task.runtime)
  const answered = task.isForGate ? await actForGate(forge, runtime, task) : undefined
  // One actor at a time: a turn that the gate keeps going has not ended.
  if (listener && answered?.kind !== 'block') await tellDaemon(listener, event)
  return answered && runtime.hooks.render(answered, event)
}
