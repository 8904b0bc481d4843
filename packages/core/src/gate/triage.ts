import { existsSync } from 'node:fs'
import { isCrossing } from '@forge/handoff'
import { type GateState, readGateState, waitingIn } from '@forge/history'
import type { HookEvent, Runtime } from '@forge/runtimes'
import { ForgeError, isForgeError, parseObject } from '@forge/transcript'
import { type Config, loadConfig } from '../config/load.ts'
import { realPath } from '../paths.ts'
import { Places } from '../places.ts'
import type { Environment } from '../request.ts'
import { grows, isWorthWaiting, LAG_MS } from './lag.ts'
import { type Reading, readGate } from './reading.ts'

export interface HookCall {
  runtime: string
  /** What the runtime wrote to stdin. */
  input: string
  env: Environment
  /** The plugin made the call, and stands down where the settings have the hook as well. */
  fromPlugin: boolean
}

/** An event that may need acting on. Under its lock, `act` makes sure. */
export interface Task {
  runtime: string
  event: HookEvent
  env: Environment
}

type Measuring = Extract<HookEvent, { kind: 'stop' | 'tool' }>

/** A registered command whose files have moved falls back to the PATH, as the plugin does, so it counts all the same. */
function isInSettings(runtime: Runtime, project: string): boolean {
  return runtime.hooks.setup(project).registered.length > 0
}

/** Reads the gate, and at the end of a turn waits briefly for a last reply that could change the reading. */
async function settledReading(runtime: Runtime, event: Measuring, config: Config, state: GateState): Promise<Reading> {
  const deadline = Date.now() + (event.kind === 'stop' ? LAG_MS : 0)
  // In a session's first turn there may be no file yet.
  if (!existsSync(event.path)) await grows(event.path, 0, Date.now() + LAG_MS)
  for (;;) {
    const session = runtime.open(event.path)
    try {
      const reading = readGate(session, config, state, event.reportedWindow)
      const lags = event.kind === 'stop' && !reading.standing && isWorthWaiting(session, event.lastReply, reading)
      if (!lags || !(await grows(event.path, session.size, deadline))) return reading
    } catch (error) {
      const isEmpty = isForgeError(error) && error.code === 'no-conversation'
      if (!isEmpty || !(await grows(event.path, session.size, deadline + LAG_MS))) throw error
    } finally {
      session.close()
    }
  }
}

async function gateHasWork(runtime: Runtime, event: Measuring, config: Config, state: GateState): Promise<boolean> {
  const { facts, standing, reportedWindow } = await settledReading(runtime, event, config, state)
  const isOutdated = standing !== state.crossing || reportedWindow !== state.reportedWindow
  const awaitsStop = event.kind === 'stop' && standing !== undefined && standing.phase !== 'settled'
  return isOutdated || awaitsStop || isCrossing(standing, facts)
}

async function hasWork({ home, env }: Places, runtime: Runtime, event: HookEvent): Promise<boolean> {
  const { config } = loadConfig(home, env)
  if (event.kind === 'compacted') return true
  // A handoff would become a script's output.
  if (event.headless && !config['gate.headless']) return false
  const state = (): GateState => readGateState(home, event.sessionId)
  switch (event.kind) {
    case 'stop':
    case 'tool':
      return gateHasWork(runtime, event, config, state())
    case 'api-error':
      return state().crossing?.phase === 'asked'
    case 'start':
      // In this order, since the hook that takes a handoff writes the state before it clears the waiting.
      return waitingIn(home, realPath(event.project)).length > 0 || Boolean(state().delivery?.parts.length)
    case 'end':
      return waitingIn(home, realPath(event.project)).some(
        ({ sessionId, processId }) => sessionId === event.sessionId || processId === event.processId,
      )
  }
}

/** Tells, by reading alone, whether a call of the hook has anything to do. */
export async function triage({ runtime: name, input, env, fromPlugin }: HookCall): Promise<Task | undefined> {
  if (/^(off|0|false)$/i.test(env.FORGE_HOOKS ?? '')) return undefined
  const payload = parseObject(input.trim())
  if (!payload)
    throw new ForgeError('bad-payload', `The hook's input (${input.length} characters) is not a JSON object.`)
  const places = new Places({ env })
  const runtime = places.runtimeNamed(name)
  const event = runtime.hooks.parse(payload)
  if (!event || (fromPlugin && isInSettings(runtime, event.project))) return undefined
  return (await hasWork(places, runtime, event)) ? { runtime: runtime.name, event, env } : undefined
}
