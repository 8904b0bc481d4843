import { type ForgeError, forgeError, type Warning } from '@forge/messages'
import { LineFile, type Segment } from '@forge/transcript'
import { DamageLog } from './damage.ts'
import { replayable } from './replay.ts'
import type { Origin, Runtime } from './runtime.ts'

/** What a session is in every runtime: a file of rows that is read from its end. */
export abstract class FileSession {
  readonly size: number
  protected readonly file: LineFile
  protected readonly damage = new DamageLog()
  private readonly replay = replayable(() => this.walk())
  private knownOrigin: Origin | undefined

  constructor(
    readonly runtime: Runtime,
    readonly path: string,
  ) {
    this.file = new LineFile(path)
    this.size = this.file.size
  }

  segmentsFromEnd(): Iterable<Segment> {
    return this.replay()
  }

  contextFromEnd(): Iterable<Segment> {
    return this.replay()
  }

  warningsFrom(offset: number): Warning[] {
    return this.damage.from(offset)
  }

  origin(): Origin {
    this.knownOrigin ??= this.readOrigin()
    return this.knownOrigin
  }

  hasGrown(): boolean {
    return this.file.hasGrown()
  }

  close(): void {
    this.file.close()
  }

  protected abstract walk(): Iterator<Segment, void>

  protected abstract readOrigin(): Origin

  protected ofSubagent(): ForgeError {
    return forgeError('subagent-session', { path: this.path })
  }

  protected noConversation(): ForgeError {
    if (this.file.isUtf16()) return forgeError('bad-encoding/session', { path: this.path })
    if (this.size === 0) return forgeError('no-conversation/empty', { path: this.path })
    return forgeError('no-conversation/unreadable', { path: this.path, isDamaged: this.damage.from(0).length > 0 })
  }
}
