import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { ForgeError, systemReason } from './errors.ts'

const MB = 1024 * 1024
/** How far a search for something that may not be there goes before it gives up. */
export const SEARCH_LIMIT = 16 * MB
export const ROW_LIMIT = 256 * MB

const FIRST_CHUNK = 64 * 1024
const CHUNK = 256 * 1024
const HEAD = 256
const NEWLINE = 0x0a

export interface Line {
  offset: number
  /** The offset of its line break, or the file's size when it has none. */
  end: number
  text: string
}

/** The bytes from `start` to `end` that one scan has in memory. */
interface Chunk {
  bytes: Buffer
  start: number
  end: number
}

/**
 * A file of lines, read from either end without loading the rest. Its size is fixed when it is opened, so lines that
 * are appended later are not seen.
 */
export class LineFile {
  readonly path: string
  readonly size: number
  private readonly descriptor: number

  constructor(path: string) {
    this.path = path
    try {
      this.descriptor = openSync(path, 'r')
    } catch (error) {
      throw new ForgeError('unreadable-file', `Cannot read ${path}: ${systemReason(error)}.`, { cause: error })
    }
    this.size = fstatSync(this.descriptor).size
  }

  close(): void {
    closeSync(this.descriptor)
  }

  hasGrown(): boolean {
    return fstatSync(this.descriptor).size > this.size
  }

  /** UTF-16 is what PowerShell makes of a file that is piped through it. */
  isUtf16(): boolean {
    return this.size >= 2 && ['fffe', 'feff'].includes(this.read(Buffer.alloc(2), 0, 2).toString('hex'))
  }

  /** Every line that is not blank, last first. */
  *linesFromEnd(): Generator<Line, void> {
    const chunk = this.emptyChunk()
    for (let end = this.size; end > 0; ) {
      const offset = this.lineStart(chunk, end, ROW_LIMIT)
      if (offset === undefined) throw this.rowTooLarge(end)
      const text = this.text(chunk, offset, end)
      if (text) yield { offset, end, text }
      end = offset - 1
    }
  }

  /**
   * The lines within `limit` bytes of the end whose first 256 bytes match, last first. Other lines are not decoded,
   * which makes this many times cheaper than reading them.
   */
  *findFromEnd(pattern: RegExp, limit: number = SEARCH_LIMIT): Generator<Line, void> {
    const chunk = this.emptyChunk()
    const floor = Math.max(0, this.size - limit)
    for (let end = this.size; end > floor; ) {
      const offset = this.lineStart(chunk, end, end - floor)
      if (offset === undefined) return
      if (pattern.test(this.slice(chunk, offset, Math.min(end, offset + HEAD), 'latin1'))) {
        yield { offset, end, text: this.text(chunk, offset, end) }
      }
      end = offset - 1
    }
  }

  /** The lines that lie whole within `limit` bytes from `start`, first first. */
  *linesFrom(start: number, limit: number): Generator<Line, void> {
    const ceiling = Math.min(this.size, start + limit)
    const chunk: Chunk = { bytes: Buffer.allocUnsafe(FIRST_CHUNK), start, end: start }
    for (let offset = start, from = start; offset < ceiling; ) {
      if (from === chunk.end && from < ceiling) this.load(chunk, from, Math.min(ceiling, from + FIRST_CHUNK))
      const found = chunk.bytes.subarray(0, chunk.end - chunk.start).indexOf(NEWLINE, from - chunk.start)
      if (found < 0 && chunk.end < this.size) {
        if (chunk.end === ceiling) return
        from = chunk.end
        continue
      }
      const end = found < 0 ? this.size : chunk.start + found
      const text = this.text(chunk, offset, end)
      if (text) yield { offset, end, text }
      offset = from = end + 1
    }
  }

  /** Whether `text` occurs in the `limit` bytes before `end`. */
  holdsBefore(text: string, end: number, limit: number): boolean {
    const needle = Buffer.from(text)
    const bytes = Buffer.allocUnsafe(CHUNK + needle.length)
    const floor = Math.max(0, end - limit)
    for (let top = end; top > floor; top -= CHUNK) {
      const start = Math.max(floor, top - CHUNK)
      if (this.read(bytes, start, Math.min(end, top + needle.length)).includes(needle)) return true
    }
    return false
  }

  private emptyChunk(): Chunk {
    return { bytes: Buffer.allocUnsafe(CHUNK), start: this.size, end: this.size }
  }

  /** Where the line that ends at `end` begins, unless it is longer than `limit`. */
  private lineStart(chunk: Chunk, end: number, limit: number): number | undefined {
    for (let top = end; ; top = chunk.start) {
      if (end - top > limit) return undefined
      if (top === 0) return 0
      if (top <= chunk.start) this.load(chunk, Math.max(0, top - (top === this.size ? FIRST_CHUNK : CHUNK)), top)
      const found = chunk.bytes.lastIndexOf(NEWLINE, top - chunk.start - 1)
      if (found >= 0) return end - (chunk.start + found + 1) > limit ? undefined : chunk.start + found + 1
    }
  }

  // Trimming takes a carriage return and a byte order mark with it.
  private text(chunk: Chunk, start: number, end: number): string {
    return this.slice(chunk, start, end, 'utf8').trim()
  }

  private slice(chunk: Chunk, start: number, end: number, encoding: BufferEncoding): string {
    return start >= chunk.start && end <= chunk.end
      ? chunk.bytes.toString(encoding, start - chunk.start, end - chunk.start)
      : this.read(Buffer.allocUnsafe(end - start), start, end).toString(encoding)
  }

  private load(chunk: Chunk, start: number, end: number): void {
    this.read(chunk.bytes, start, end)
    chunk.start = start
    chunk.end = end
  }

  private read(into: Buffer, start: number, end: number): Buffer {
    for (let done = 0; done < end - start; ) {
      const count = readSync(this.descriptor, into, done, end - start - done, start + done)
      if (count === 0) throw new ForgeError('source-shrank', `${this.path} got shorter while it was read. Try again.`)
      done += count
    }
    return into.subarray(0, end - start)
  }

  private rowTooLarge(end: number): ForgeError {
    return new ForgeError(
      'row-too-large',
      `The row that ends at byte ${end} of ${this.path} is over the limit of ${ROW_LIMIT / MB} MB. ` +
        'Copy the file without that row, and use the copy.',
    )
  }
}
