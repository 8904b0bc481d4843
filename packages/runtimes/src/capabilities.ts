// What only some runtimes can do. Code outside this package asks a runtime for one of these, and never for its name.

import type { ScreenReader } from '@forge/pane'
import type { Command, JsonObject } from '@forge/system'
import type { PluginDialect } from './plugin.ts'

export interface Capabilities {
  /** Autopilot can reload the runtime's sessions while they run. */
  readonly autopilot?: {
    /** What a person types to go on in another session. */
    switchLine(sessionId: string): string
  }
  readonly plugin?: PluginDialect
  /** The watcher can read the runtime's screen. */
  readonly screen?: ScreenReader
  readonly decider?: Decider
  /** Runs a prompt from stdin as `forge cron` does. `variables` find the runtime's login, and hold no secret. */
  readonly scheduledRun?: { command: Command; variables: string[] }
  readonly reloadList?: ReloadList
  /** After how many days the runtime deletes a session, and the setting that changes it. */
  sessionLifetime?(project: string): { days: number; setting: string; path: string }
  /** The permission rules that allow Forge's read-only MCP tools. */
  readonly recallRules?: readonly string[]
  /** The sessions that running processes have open. */
  liveSessions?(): LiveSession[]
  /** The id of the session that has called an MCP tool, given the call's `_meta`. */
  callerIn?(meta: JsonObject): string | undefined
}

export interface LiveSession {
  processId: number
  sessionId: string
  cwd: string
  /** `permission` and `waiting` both mean that a menu is open. */
  activity: 'working' | 'permission' | 'waiting' | 'idle'
  /** Such as `%3`. It does not say on which tmux server. */
  tmuxPane: string | undefined
}

/** Answers one prompt with no tools, hooks or saved session. */
export interface Decider {
  readonly program: string
  /** `folder` is empty and temporary. `run` starts the program and gives what it printed. */
  ask(
    prompt: string,
    call: { schema: object; folder: string; run(args: string[], input: string): Promise<string> },
  ): Promise<string>
}

export interface ListedReload {
  from: string
  to: string
  at: string
  retain: number | null
  trigger: string
}

/** A list of reloads in the runtime's folder, which other tools read and write too. */
export interface ReloadList {
  readonly path: string
  /** All its reloads, or those into the sessions that `isWanted` accepts. */
  read(isWanted?: (sessionId: string) => boolean): ListedReload[]
  add(reload: ListedReload): void
  remove(reload: ListedReload): void
}
