import type { JsonObject } from '@forge/transcript'

interface Occasion {
  sessionId: string
  path: string
  /** The folder that the runtime was started in. */
  project: string
  /** Tells one running copy of the runtime from another, where the runtime says. */
  processId: string | undefined
  headless: boolean
}

/** A hook's payload, in Forge's terms. */
export type HookEvent = Occasion &
  /** `hasMod`: the mod is running, and will hear of this turn's end. */
  (
    | { kind: 'stop'; lastReply: string | undefined; reportedWindow: number | undefined; hasMod: boolean }
    | { kind: 'tool'; reportedWindow: number | undefined }
    | { kind: 'start'; cause: 'startup' | 'clear' }
    | { kind: 'compacted' | 'api-error' | 'end' }
  )

export type HookAnswer =
  /** Keeps the turn going, with this for the agent to answer. */
  { kind: 'block'; request: string } | { kind: 'say'; toAgent?: string; toUser?: string }

export type Scope = 'user' | 'project'

/** One entry in a runtime's settings. `flags` tell entries for one event apart, since a runtime merges equal ones. */
export interface HookEntry {
  event: string
  matcher?: string
  flags?: string[]
}

/** How a runtime's hooks stand for a project. */
export interface HookSetup {
  /** Forge's commands in each settings file that has any, and the events that the file lacks. */
  registered: { path: string; commands: string[]; missing: string[] }[]
  byPlugin: boolean
  /** The setting that turns all hooks off, if it is on. */
  disabledBy: string | undefined
}

export interface HookDialect {
  /** Undefined for an event that is none of Forge's business, such as a subagent's. Throws on a malformed one. */
  parse(payload: JsonObject): HookEvent | undefined
  render(answer: HookAnswer, event: HookEvent): JsonObject
  /** How many characters one hook can put in the context, and how many hooks are registered to share a packet. */
  readonly room: { limit: number; hooks: number }
  /** Completes "Handoff saved." for the person. */
  readonly waysOn: string
  readonly entries: readonly HookEntry[]
  settingsPath(scope: Scope, project: string): string
  setup(project: string): HookSetup
}
