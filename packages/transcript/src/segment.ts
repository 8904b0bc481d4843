/** `claude-4.6` also covers the earlier models and unknown vendors', and `claude-4.7` the later ones. */
export type Tokenizer = 'claude-4.6' | 'claude-4.7' | 'openai'

export interface Model {
  id: string
  vendor: 'anthropic' | 'other'
  tokenizer: Tokenizer
  /**
   * What becomes of its thinking after a cut. `bound`: tied to everything before it, so it cannot be carried.
   * `portable`: it stays valid. `shed`: it stays valid, but leaves the context at the next prompt.
   */
  thinking: 'bound' | 'portable' | 'shed'
}

/** What a row puts before the model, in the terms that a token estimate needs. */
export type Part =
  | { kind: 'text'; text: string }
  | { kind: 'call'; name: string; input: string; callId?: string }
  | { kind: 'output'; text: string; callId?: string; isError?: boolean }
  /** Only its size: no code outside a runtime's reader ever holds the thinking itself. */
  | { kind: 'thinking'; characters: number; signed: boolean }
  | { kind: 'image'; width: number; height: number }
  /** Text that the runtime adds by itself, such as a reminder. */
  | { kind: 'notice'; characters: number }
  | { kind: 'tool-definition' }

export interface Row {
  /** A copy that a reload in place made has the id of its original. */
  id: string
  /** The id under which the running client holds such a copy. */
  handle?: string
  /** Where its line begins in the file, in bytes. */
  offset: number
  /** The model wrote it. */
  isReply: boolean
  /** The runtime says this to every session at its start, and again if a cut has removed it. */
  isAnnouncement: boolean
  /** What a person typed while the agent was at work, which starts no turn. */
  interjections: string[]
  parts: Part[]
  /** The runtime's own record, which only that runtime looks into. */
  native: unknown
}

/** Context sizes that the model's API reported for one reply. */
export interface Usage {
  before: number
  after: number
  /** Sizes can be subtracted from one another only within one series. */
  series: string
}

/** What a person typed, with the rows that the runtime attached to it. */
export interface Prompt {
  kind: 'prompt'
  rows: Row[]
  text: string
}

/** One model reply with its tool results. Every call in it has its result. */
export interface Step {
  kind: 'step'
  rows: Row[]
  model: Model
  usage: Usage | undefined
  /** The runtime has already stopped sending this step's thinking. */
  thinkingLost: boolean
}

export interface Compaction {
  kind: 'compaction'
  rows: Row[]
  summary: string
}

/** A run of rows that a cut never splits. A session is read as segments, newest first. */
export type Segment =
  | Prompt
  | Step
  | Compaction
  /** Rows that the model sees but nobody typed: command output, notifications, hook feedback. */
  | { kind: 'aside'; rows: Row[] }
  /** An earlier reload's line about steps that it left out. */
  | { kind: 'gap'; rows: Row[]; steps: number }
  /** A last step that is still running. It fills the context, but no tail keeps it. */
  | { kind: 'unfinished'; rows: Row[]; usage: Usage | undefined }
  | { kind: 'packet'; rows: Row[] }
  /** The gate's request for a handoff. */
  | { kind: 'request'; rows: Row[] }

/** One item of a new session's tail, as a runtime is asked to write it. */
export type Entry =
  | { kind: 'row'; row: Row; dropThinking: boolean; squash: ((output: string) => string) | undefined }
  | { kind: 'line'; text: string }
  | { kind: 'gap'; text: string; steps: number; interjections: string[] }

/** What the model said in a step, apart from its calls. */
export function replyTextOf(step: Step): string {
  const parts = step.rows.filter((row) => row.isReply).flatMap((row) => row.parts)
  return parts.flatMap((part) => (part.kind === 'text' ? part.text : [])).join('\n')
}

export function makesCalls(step: Step): boolean {
  return step.rows.some((row) => row.parts.some((part) => part.kind === 'call'))
}
