import { type Config, loadConfig, type ProcessContext, Workspace } from '@forge/config'
import { readSessionRecord } from '@forge/history'
import { say, thousands } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import {
  autopilotStatusOf,
  contextOf,
  gateOf,
  hintsOf,
  ifExisting,
  limitsOf,
  type SessionRef,
  withConversation,
} from '@forge/sessions'

export interface StatusLineRequest extends ProcessContext {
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

/** `used` is the text for the context's size. */
export function gaugeText({ gateTokens, reloads, autopilot }: Omit<StatusLine, 'text'>, used: string): string {
  const parts = [
    say('gauge/size', { used, gate: thousands(gateTokens) }),
    reloads > 0 && say('gauge/reloads', { reloads }),
    { on: say('gauge/autopilot'), stopped: say('gauge/stopped'), off: false }[autopilot],
  ]
  return parts.filter(Boolean).join(' · ')
}

/** `counted` is the runtime's own figure for the context, where there is one. */
export function lineFor(
  workspace: Workspace,
  config: Config,
  { runtime, id, path }: SessionRef & { runtime: Runtime },
  counted?: number,
): StatusLine {
  const state = readSessionRecord(workspace.home, id)
  const autopilotIn = (folder: string): StatusLine['autopilot'] => autopilotStatusOf(workspace, runtime, folder, state)
  const beforeConversation = (): Omit<StatusLine, 'text'> => ({
    contextTokens: counted ?? 0,
    gateTokens: gateOf(runtime.defaultWindow(workspace.cwd, hintsOf(config, state)), config).tokens,
    reloads: 0,
    autopilot: autopilotIn(workspace.cwd),
  })
  const line =
    withConversation({ runtime, path }, (session) => {
      const { tokens: contextTokens, accepted } =
        counted === undefined ? contextOf(session) : { tokens: counted, accepted: counted }
      return {
        contextTokens,
        gateTokens: limitsOf(session, config, state, accepted).gate.tokens,
        reloads: state.reloads ?? session.origin().descent?.reloads ?? 0,
        autopilot: autopilotIn(ifExisting(session.origin().cwd) ?? workspace.cwd),
      }
    }) ?? beforeConversation()
  return { text: gaugeText(line, thousands(line.contextTokens)), ...line }
}

/** A session's gauge in one line. It reads no more than an idle hook does, since a status line is redrawn often. */
export function statusLine({ session, ...processContext }: StatusLineRequest): StatusLine {
  const workspace = new Workspace(processContext)
  const { config } = loadConfig(workspace.home, workspace.env)
  return lineFor(workspace, config, { ...session, runtime: workspace.runtimeAt(session.path) })
}
