import { type ForgeError, forgeError, type Warning } from '@forge/messages'
import { type JsonObject, parseObject } from '@forge/system'
import { LineFile, type Segment } from '@forge/transcript'
import { DamageLog } from './damage.ts'
import { markOf, openingRecords } from './records.ts'
import { replayable } from './replay.ts'
import type { Origin, OverflowRow, Runtime } from './runtime.ts'

/** A first reply above this had a conversation before it, as in a fork. */
const MOST_STARTUP = 80_000
const OVERFLOW_REACH = 1024 * 1024
const MOST_ERRORS = 20

/** Of a row at a session's start: what a person said in it, or the size of the context before its reply. */
export type StartupFacts = { typed?: string; inputTokens?: number }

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
    return this.damage.warningsFrom(offset)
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

  /** The first reply's input, less what the person had said by then. */
  protected readStartupTokens(
    estimate: (text: string) => number,
    usual: number,
    factsIn: (record: JsonObject) => StartupFacts,
  ): number {
    let said = 0
    for (const record of openingRecords(this.file)) {
      const inherited = markOf(record).startupTokens
      if (typeof inherited === 'number') return inherited
      const { typed = '', inputTokens } = factsIn(record)
      said += estimate(typed)
      if (inputTokens === undefined) continue
      const startup = Math.round(inputTokens - said)
      return startup > 0 && startup <= MOST_STARTUP ? startup : usual
    }
    return usual
  }

  /** The last row that holds one of `words` and that `read` takes for an overflow. An error counts before a compaction. */
  protected findOverflow(
    words: string[],
    read: (record: JsonObject) => Omit<OverflowRow, 'offset'> | undefined,
  ): OverflowRow | undefined {
    const rows: OverflowRow[] = []
    const wanted = Object.fromEntries(words.map((word) => [word, MOST_ERRORS]))
    for (const { text, offset } of this.file.linesHoldingAny(wanted, Math.max(0, this.size - OVERFLOW_REACH))) {
      const overflow = read(parseObject(text) ?? {})
      if (overflow) rows.push({ ...overflow, offset })
    }
    const errors = rows.filter(({ isCompaction }) => !isCompaction)
    // The client's own refusal to send, which may follow the vendor's, names no limit.
    return errors[0] ? { ...errors[0], limit: errors.find(({ limit }) => limit)?.limit } : rows[0]
  }

  protected ofSubagent(): ForgeError {
    return forgeError('subagent-session', { path: this.path })
  }

  protected noConversation(): ForgeError {
    if (this.file.isUtf16()) return forgeError('bad-encoding/session', { path: this.path })
    if (this.size === 0) return forgeError('no-conversation/empty', { path: this.path })
    return forgeError('no-conversation/unreadable', {
      path: this.path,
      isDamaged: this.damage.warningsFrom(0).length > 0,
    })
  }
}
