import { ForgeError, type Warning } from '@forge/messages'
import { LineFile, type Segment } from '@forge/transcript'
import { DamageLog } from './damage.ts'
import { replayable } from './replay.ts'
import type { Origin, Runtime } from './runtime.ts'

/** What a session is in every runtime: a file of rows that is read from its end. */
export abstract class FileSession {
  readonly runtime: Runtime
  readonly path: string
  readonly size: number
  protected readonly file: LineFile
  protected readonly damage = new DamageLog()
  private readonly replay = replayable(() => this.walk())
  private knownOrigin: Origin | undefined

  constructor(runtime: Runtime, path: string) {
    this.runtime = runtime
    this.path = path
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
    const message = `${this.path} is a subagent's transcript, which cannot be resumed. Use the session that started it.`
    return new ForgeError('subagent-session', message)
  }

  protected noConversation(): ForgeError {
    if (this.file.isUtf16()) {
      return new ForgeError('bad-encoding', `${this.path} is UTF-16, and sessions are UTF-8. Convert it and try again.`)
    }
    const lines = this.damage.from(0).length > 0 ? ', and some of its lines are not JSON objects' : ''
    const why = this.size === 0 ? 'is empty' : `holds no messages that Forge can read${lines}`
    return new ForgeError('no-conversation', `${this.path} ${why}. Pick another from "forge sessions".`)
  }
}
