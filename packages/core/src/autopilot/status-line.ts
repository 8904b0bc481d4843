import { readSessionRecord } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { type Config, loadConfig } from '../config/load.ts'
import { autopilotStatusOf } from '../control/status.ts'
import { contextOf, gateOf, hintsOf, limitsOf } from '../gauge.ts'
import { Places } from '../places.ts'
import type { SessionRef, Surroundings } from '../request.ts'
import { withConversation } from '../sessions/scan.ts'

export interface StatusLineRequest extends Surroundings {
  /** Its file need not exist yet. */
  session: SessionRef
}

export interface StatusLine {
  /** Such as `Forge 212k/320k · 3 reloads · autopilot`. */
  text: string
  contextTokens: number
  gateTokens: number
  reloads: number
  autopilot: 'on' | 'off' | 'stopped'
}

export function thousands(tokens: number): string {
  return `${Math.round(tokens / 1000)}k`
}

/** `used` is the text for the context's size. */
export function gaugeText({ gateTokens, reloads, autopilot }: Omit<StatusLine, 'text'>, used: string): string {
  const parts = [
    `Forge ${used}/${thousands(gateTokens)}`,
    reloads > 0 && `${reloads} reload${reloads === 1 ? '' : 's'}`,
    { on: 'autopilot', stopped: 'autopilot stopped', off: false }[autopilot],
  ]
  return parts.filter(Boolean).join(' · ')
}

/** `counted` is the runtime's own figure for the context, where there is one. */
export function lineFor(
  places: Places,
  config: Config,
  { runtime, id, path }: SessionRef & { runtime: Runtime },
  counted?: number,
): StatusLine {
  const state = readSessionRecord(places.home, id)
  const unused = (): Omit<StatusLine, 'text' | 'autopilot'> => {
    const window = runtime.defaultWindow(places.cwd, hintsOf(config, state))
    return { contextTokens: counted ?? 0, gateTokens: gateOf(window, config).tokens, reloads: 0 }
  }
  const figures =
    withConversation({ runtime, path }, (session) => {
      const contextTokens = counted ?? contextOf(session).tokens
      const gateTokens = limitsOf(session, config, state, contextTokens).gate.tokens
      return { contextTokens, gateTokens, reloads: state.reloads ?? session.origin().descent?.reloads ?? 0 }
    }) ?? unused()
  const line = { ...figures, autopilot: autopilotStatusOf(places, places.cwd, state) }
  return { text: gaugeText(line, thousands(line.contextTokens)), ...line }
}

/** A session's gauge in one line. It reads no more than an idle hook does, since a status line is redrawn often. */
export function statusLine({ session, ...surroundings }: StatusLineRequest): StatusLine {
  const places = new Places(surroundings)
  const { config } = loadConfig(places.home, places.env)
  return lineFor(places, config, { ...session, runtime: places.runtimeAt(session.path) })
}
