import type { Entry, Model, Segment, Warning } from '@forge/transcript'

export type RuntimeName = 'claude'

export interface Host {
  env: Readonly<Record<string, string | undefined>>
  home: string
}

export interface SessionFile {
  id: string
  path: string
  modifiedMs: number
}

export interface Command {
  program: string
  args: string[]
}

/** `default` is a guess: nothing is known of the model. */
export type WindowSource = 'config' | 'runtime-settings' | 'model' | 'usage' | 'default'

/** The window that the runtime compacts by. */
export interface Window {
  tokens: number
  source: WindowSource
  compactsAt: number
}

/** What the start of a session says about it. */
export interface Origin {
  /** The folder that it was started in. */
  cwd: string | undefined
  /** Set when it begins with a packet. */
  lineage: string | undefined
}

/** Everything that goes into a new session. */
export interface Draft {
  id: string
  at: Date
  lineage: string
  packet: string
  entries: Entry[]
  redLines: string | undefined
  /** For a source that has no title of its own. */
  fallbackTitle: string
  /** Passed on, because a session that starts with a tail cannot show it. */
  startupTokens: number
}

/** A new session that has passed its checks, and is not on disk yet. */
export interface Successor {
  path: string
  text: string
  /** State that the runtime keeps by session id, such as the task list. */
  copies: { from: string; to: string }[]
  warnings: Warning[]
}

/** An open session. Reads are lazy, and see the file as it was when it was opened. */
export interface Session {
  readonly runtime: Runtime
  readonly id: string
  readonly path: string
  readonly size: number
  /** The branch that the runtime would resume, through any compaction. Throws if the file holds no conversation. */
  segmentsFromEnd(): Iterable<Segment>
  /** The damage that reading has come across at or after `offset`. */
  warningsFrom(offset: number): Warning[]
  origin(): Origin
  /** The model that it would resume on. */
  model(): Model
  /** `configured` is the user's own figure; `observed`, a context size that this process has been seen to hold. */
  window(known: { configured: number | undefined; observed?: number }): Window
  /** What the runtime puts in the context before any conversation. */
  startupTokens(estimate: (text: string) => number): number
  title(): string | undefined
  /** The newest compaction summary, if there is one within reach of a search. */
  compactionSummary(): { summary: string; offset: number } | undefined
  /** Folders of tool output that its rows point to. */
  sideFolders(): string[]
  successor(draft: Draft): Successor
  hasGrown(): boolean
  close(): void
}

export interface Runtime {
  readonly name: RuntimeName
  /** As people know it: "Claude Code". */
  readonly label: string
  /** The folder that holds all its sessions. */
  readonly root: string
  /** A JSON array of reloads that other tools read, where the runtime has that custom. */
  readonly reloadList: string | undefined
  /** The session that this process runs in. */
  currentId(): string | undefined
  /** Sessions whose id begins with `prefix`. */
  find(prefix: string): SessionFile[]
  /** Sessions that may belong to `project`, or all of them, in no order. */
  list(project?: string): SessionFile[]
  /** Settles what `list` could not tell from the folder's name. */
  belongsTo(session: Session, project: string): boolean
  open(path: string): Session
  /** Whether the runtime would find this file by its id. */
  holds(path: string): boolean
  resumeCommand(session: { id: string; path: string }): Command
}
