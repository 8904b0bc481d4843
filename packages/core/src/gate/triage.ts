import { existsSync } from 'node:fs'
import { isCrossing } from '@forge/handoff'
import { type GateState, readGateState, waitingIn } from '@forge/history'
import type { HookEvent, Runtime } from '@forge/runtimes'
import { ForgeError, isForgeError, parseObject } from '@forge/transcript'
import { standingOf } from '../autopilot/standing.ts'
import { type Config, hooksAreOff, loadConfig } from '../config/load.ts'
import { type DaemonRecord, type PaneRef, paneIn, runningDaemon } from '../daemon.ts'
import { realPath } from '../paths.ts'
import { Places } from '../places.ts'
import type { Environment } from '../request.ts'
import { leaveSign } from './fired.ts'
import { grows, isWorthWaiting, LAG_MS } from './lag.ts'
import { type Reading, readGate } from './reading.ts'

export interface HookCall {
  runtime: string
  /** What the runtime wrote to stdin. */
  input: string
  env: Environment
  /** The plugin made the call, and stands down where the settings have the hook as well. */
  fromPlugin: boolean
  /** When the hook's process began, in milliseconds since 1970. Now, by default. */
  startedAt?: number
}

/** A running daemon, and the pane that it would hear of. */
export interface Listener {
  address: NonNullable<DaemonRecord['address']>
  pane: PaneRef
}

/** An event that may need acting on. Under its lock, `act` makes sure. */
export interface Task {
  runtime: string
  event: HookEvent
  env: Environment
  startedAt: number
  isForGate: boolean
  listener: Listener | undefined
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

/** While autopilot is in charge the gate asks for nothing, unless the user told it to or it has begun. */
function isLeftToMod(places: Places, { project, processId }: HookEvent, state: GateState): boolean {
  const phase = state.crossing?.phase
  const isCommitted = phase === 'asked' || (phase === 'due' && state.interruption !== 'noticed')
  // The mod may have been given another $FORGE_HOME, in which autopilot is off.
  const hasReported = state.client !== undefined && `${state.client.processId}` === processId
  return hasReported && !isCommitted && standingOf(places, project, state).state === 'on'
}

async function hasWork(places: Places, runtime: Runtime, event: HookEvent): Promise<boolean> {
  const { home, env } = places
  const { config } = loadConfig(home, env)
  if (event.kind === 'compacted') return true
  // A handoff would become a script's output.
  if (event.headless && !config['gate.headless']) return false
  const state = (): GateState => readGateState(home, event.sessionId)
  switch (event.kind) {
    case 'stop':
      return !(event.hasMod && isLeftToMod(places, event, state())) && gateHasWork(runtime, event, config, state())
    case 'tool':
      return gateHasWork(runtime, event, config, state())
    case 'permission':
    case 'resumed':
      return false
    case 'api-error':
      return state().crossing?.phase === 'asked'
    case 'start':
      // In this order, since the hook that takes a handoff writes the state before it clears the waiting.
      return waitingIn(home, realPath(event.project)).length > 0 || Boolean(state().delivery?.parts.length)
    case 'end':
      return (
        state().delivery !== undefined ||
        waitingIn(home, realPath(event.project)).some(
          ({ sessionId, processId }) => sessionId === event.sessionId || processId === event.processId,
        )
      )
  }
}

function listenerFor({ home, env }: Places, runtime: Runtime, { kind, headless }: HookEvent): Listener | undefined {
  const pane =
    runtime.liveSessions && !headless && !['tool', 'compacted', 'end'].includes(kind) ? paneIn(env) : undefined
  const address = pane && runningDaemon(home)?.address
  return pane && address && { pane, address }
}

/** Tells, nearly always by reading alone, whether a call of the hook has anything to do. */
export async function triage(call: HookCall): Promise<Task | undefined> {
  const { runtime: name, input, env, fromPlugin, startedAt = Date.now() } = call
  if (hooksAreOff(env)) return undefined
  const payload = parseObject(input.trim())
  if (!payload)
    throw new ForgeError('bad-payload', `The hook's input (${input.length} characters) is not a JSON object.`)
  const places = new Places({ env })
  const runtime = places.runtimeNamed(name)
  const event = runtime.hooks.parse(payload)
  if (!event || (fromPlugin && isInSettings(runtime, event.project))) return undefined
  leaveSign(places, runtime, event.project)
  const isForGate = await hasWork(places, runtime, event)
  const listener = listenerFor(places, runtime, event)
  return isForGate || listener ? { runtime: runtime.name, event, env, startedAt, isForGate, listener } : undefined
}
