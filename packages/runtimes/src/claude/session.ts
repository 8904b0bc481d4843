import { basename, dirname, join } from 'node:path'
import { ForgeError, LineFile, type Model, type Segment, type Warning } from '@forge/transcript'
import { replayable } from '../replay.ts'
import type { Draft, Host, Origin, Runtime, Session, Successor, Window, WindowHints } from '../runtime.ts'
import { stretchesFromEnd } from './branch.ts'
import { checkSession } from './checks.ts'
import { DamageLog } from './damage.ts'
import { EXTENSION, namesIn } from './folders.ts'
import { findLeaf } from './leaf.ts'
import { LinkIndex } from './link-index.ts'
import { modelOf } from './models.ts'
import { readOrigin, readStartupTokens } from './opening.ts'
import { segmentsOf } from './segments.ts'
import { announcedModel, hasBoundarySince, readState, type SessionState, summaryAfter } from './session-state.ts'
import { configFolder, readSettings } from './settings.ts'
import { renderSuccessor, stateWarnings } from './successor.ts'
import { windowOf } from './window.ts'

export class ClaudeSession implements Session {
  readonly runtime: Runtime
  readonly id: string
  readonly path: string
  readonly size: number
  readonly segmentsFromEnd: () => Iterable<Segment> = replayable(() => this.walk())
  private readonly host: Host
  private readonly file: LineFile
  private readonly damage = new DamageLog()
  private readonly known: { origin?: Origin; state?: SessionState; model?: Model } = {}

  constructor(runtime: Runtime, host: Host, path: string) {
    this.runtime = runtime
    this.host = host
    this.path = path
    this.id = basename(path, EXTENSION)
    this.file = new LineFile(path)
    this.size = this.file.size
  }

  warningsFrom(offset: number): Warning[] {
    return this.damage.from(offset)
  }

  origin(): Origin {
    this.known.origin ??= readOrigin(this.file)
    return this.known.origin
  }

  model(): Model {
    this.known.model ??= this.lastModel() ?? modelOf(announcedModel(this.state()) ?? '')
    return this.known.model
  }

  window(hints: WindowHints): Window {
    return windowOf({
      ...hints,
      model: this.model().id,
      announcedModel: () => announcedModel(this.state()),
      settings: readSettings(this.host, this.origin().cwd),
    })
  }

  startupTokens(estimate: (text: string) => number): number {
    return readStartupTokens(this.file, estimate)
  }

  title(): string | undefined {
    return this.state().title
  }

  compactionSummary(): { summary: string; offset: number } | undefined {
    const offset = this.state().lastBoundary
    const summary = offset === undefined ? undefined : summaryAfter(this.file, offset)
    return offset !== undefined && summary ? { summary, offset } : undefined
  }

  hasCompactedSince(offset: number): boolean {
    return hasBoundarySince(this.file, offset)
  }

  sideFolders(): string[] {
    return [join(dirname(this.path), this.id, 'tool-results')]
  }

  stateFolders(): string[] {
    return [this.tasksOf(this.id)]
  }

  successor(draft: Draft): Successor {
    const lines = renderSuccessor(draft, { cwd: this.origin().cwd, state: this.state(), model: this.model().id })
    checkSession(lines)
    const copies = namesIn(this.tasksOf(this.id))
      .filter((name) => !name.endsWith('.lock'))
      .map((name) => ({ from: join(this.tasksOf(this.id), name), to: join(this.tasksOf(draft.id), name) }))
    return {
      path: join(dirname(draft.beside), draft.id + EXTENSION),
      text: `${lines.join('\n')}\n`,
      copies,
      warnings: stateWarnings(this.state()),
    }
  }

  hasGrown(): boolean {
    return this.file.hasGrown()
  }

  close(): void {
    this.file.close()
  }

  private tasksOf(sessionId: string): string {
    return join(configFolder(this.host), 'tasks', sessionId)
  }

  private walk(): Iterator<Segment, void> {
    const index = new LinkIndex(this.file, this.damage)
    const leaf = findLeaf(this.file, index)
    if (!leaf) throw this.noConversation(index.sawSidechain)
    return segmentsOf(stretchesFromEnd(leaf, index, this.damage), this.damage)
  }

  private state(): SessionState {
    this.known.state ??= readState(this.file)
    return this.known.state
  }

  private lastModel(): Model | undefined {
    for (const segment of this.segmentsFromEnd()) if (segment.kind === 'step') return segment.model
    return undefined
  }

  private noConversation(isSubagent: boolean): ForgeError {
    if (isSubagent) {
      const message = `${this.path} is a subagent's transcript, which cannot be resumed. Use the session that started it.`
      return new ForgeError('subagent-session', message)
    }
    if (this.file.isUtf16()) {
      return new ForgeError('bad-encoding', `${this.path} is UTF-16, and sessions are UTF-8. Convert it and try again.`)
    }
    const lines = this.damage.from(0).length > 0 ? ', and some of its lines are not JSON objects' : ''
    const why = this.size === 0 ? 'is empty' : `holds no ${this.runtime.label} messages${lines}`
    return new ForgeError('no-conversation', `${this.path} ${why}. Pick another from "forge sessions".`)
  }
}
