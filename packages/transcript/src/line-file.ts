import { closeSync, fstatSync, readSync } from 'node:fs'
import { type ForgeError, forgeError } from '@forge/messages'
import { openToRead } from '@forge/system'
import { Word } from './word.ts'

const MB = 1024 * 1024
/** How far a search for something that may not be there goes before it gives up. */
export const SEARCH_LIMIT = 16 * MB
export const ROW_LIMIT = 256 * MB

const FIRST_CHUNK = 64 * 1024
const CHUNK = 256 * 1024
/** Longer than any word that is searched for. */
const OVERLAP = 64
const SHORT_LINE = 16 * 1024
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
  readonly size: number
  private readonly descriptor: number

  constructor(readonly path: string) {
    this.descriptor = openToRead(path)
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
  *linesFromEnd(top: number = this.size): Generator<Line, void> {
    const chunk: Chunk = { bytes: Buffer.allocUnsafe(CHUNK), start: top, end: top }
    for (let end = top; end > 0; ) {
      const offset = this.lineStart(chunk, end)
      if (end - offset > ROW_LIMIT) throw this.rowTooLarge(end)
      const text = this.text(chunk, offset, end)
      if (text) yield { offset, end, text }
      end = offset - 1
    }
  }

  /**
   * Offers `take` the short lines that hold one of `words`, last first for each word, until it takes one for that
   * word. Each word comes with how many bytes from the end it is looked for. Nothing else is decoded, which makes
   * this many times cheaper than reading the lines.
   */
  search(words: Readonly<Record<string, number>>, take: (line: Line, word: string) => boolean): void {
    const wanted = new Map(Object.keys(words).map((word) => [word, new Word(word)]))
    const buffer = Buffer.allocUnsafe(CHUNK + OVERLAP)
    for (let top = this.size; top > 0 && wanted.size > 0; ) {
      const start = Math.max(0, top - (top === this.size ? FIRST_CHUNK : CHUNK))
      const bytes = this.read(buffer, start, Math.min(this.size, top + OVERLAP))
      for (const [word, needle] of wanted) {
        const places = needle.placesIn(bytes).filter((at) => start + at < top)
        const taken = places.reverse().some((at) => {
          const line = this.shortLineAt(start + at)
          return line !== undefined && take(line, word)
        })
        if (taken || this.size - start >= (words[word] ?? 0)) wanted.delete(word)
      }
      top = start
    }
  }

  /**
   * The lines from `floor` on that hold any of `words`, however long, last first and in one pass. Each word comes with
   * the most lines to give for it.
   */
  *linesHoldingAny(words: Readonly<Record<string, number>>, floor: number): Generator<Line, void> {
    let wanted = Object.entries(words).map(([word, left]) => ({ needle: new Word(word), left }))
    const buffer = Buffer.allocUnsafe(CHUNK + OVERLAP)
    const scratch = Buffer.allocUnsafe(CHUNK)
    for (let top = this.size; top > floor && wanted.length > 0; ) {
      const start = Math.max(floor, top - (top === this.size ? FIRST_CHUNK : CHUNK))
      const bytes = this.read(buffer, start, Math.min(this.size, top + OVERLAP))
      const hits = wanted.flatMap((word) => word.needle.placesIn(bytes).map((at) => ({ word, place: start + at })))
      for (const { word, place } of hits.sort((a, b) => b.place - a.place)) {
        if (place >= top || word.left-- <= 0) continue
        const before = bytes.lastIndexOf(NEWLINE, place - start)
        const after = bytes.indexOf(NEWLINE, place - start)
        top = before >= 0 ? start + before + 1 : this.lineStart({ bytes: scratch, start, end: start }, start)
        if (top < floor) return
        const line =
          before >= 0 && after >= 0
            ? { offset: top, end: start + after, text: bytes.toString('utf8', before + 1, after).trim() }
            : this.linesFrom(top, ROW_LIMIT).next().value
        if (line) yield line
      }
      wanted = wanted.filter(({ left }) => left > 0)
      top = Math.min(top, start)
    }
  }

  /** The lines from `floor` on that hold `word`, however long, last first. */
  linesHolding(word: string, floor: number): Generator<Line, void> {
    return this.linesHoldingAny({ [word]: Number.POSITIVE_INFINITY }, floor)
  }

  /** The lines that lie whole within `limit` bytes from `start`, in file order. */
  *linesFrom(start: number, limit: number): Generator<Line, void> {
    const ceiling = Math.min(this.size, start + limit)
    const chunk: Chunk = {
      bytes: Buffer.allocUnsafe(Math.min(FIRST_CHUNK, Math.max(0, ceiling - start))),
      start,
      end: start,
    }
    for (let offset = start, from = start; offset < ceiling; ) {
      if (from === chunk.end && from < ceiling) this.load(chunk, from, Math.min(ceiling, from + FIRST_CHUNK))
      const found = chunk.bytes.subarray(0, chunk.end - chunk.start).indexOf(NEWLINE, from - chunk.start)
      if (found < 0 && chunk.end < this.size) {
        if (chunk.end === ceiling) return
        if (chunk.end - offset > ROW_LIMIT) throw this.rowTooLarge(chunk.end)
        from = chunk.end
        continue
      }
      const end = found < 0 ? this.size : chunk.start + found
      const text = this.text(chunk, offset, end)
      if (text) yield { offset, end, text }
      offset = from = end + 1
    }
  }

  /** The size without a last line that has no end yet. */
  settledSize(): number {
    return this.lineStart({ bytes: Buffer.allocUnsafe(CHUNK), start: this.size, end: this.size }, this.size)
  }

  bytesBetween(start: number, end: number): Buffer {
    return this.read(Buffer.allocUnsafe(end - start), start, end)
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

  private shortLineAt(position: number): Line | undefined {
    const start = Math.max(0, position - SHORT_LINE)
    const stop = Math.min(this.size, position + SHORT_LINE)
    const bytes = this.read(Buffer.allocUnsafe(stop - start), start, stop)
    const before = bytes.lastIndexOf(NEWLINE, position - start)
    const after = bytes.indexOf(NEWLINE, position - start)
    if ((before < 0 && start > 0) || (after < 0 && stop < this.size)) return undefined
    const [offset, end] = [start + before + 1, after < 0 ? stop : start + after]
    return { offset, end, text: this.text({ bytes, start, end: stop }, offset, end) }
  }

  /** Where the line that ends at `end` begins. Past the row limit the search stops short, having kept nothing. */
  private lineStart(chunk: Chunk, end: number): number {
    for (let top = end; ; top = chunk.start) {
      if (top === 0 || end - top > ROW_LIMIT) return top
      if (top <= chunk.start) this.load(chunk, Math.max(0, top - (top === this.size ? FIRST_CHUNK : CHUNK)), top)
      const found = chunk.bytes.lastIndexOf(NEWLINE, top - chunk.start - 1)
      if (found >= 0) return chunk.start + found + 1
    }
  }

  private text(chunk: Chunk, start: number, end: number): string {
    const text =
      start >= chunk.start && end <= chunk.end
        ? chunk.bytes.toString('utf8', start - chunk.start, end - chunk.start)
        : this.read(Buffer.allocUnsafe(end - start), start, end).toString()
    // This takes a carriage return and a byte order mark with it.
    return text.trim()
  }

  private load(chunk: Chunk, start: number, end: number): void {
    this.read(chunk.bytes, start, end)
    chunk.start = start
    chunk.end = end
  }

  private read(into: Buffer, start: number, end: number): Buffer {
    for (let done = 0; done < end - start; ) {
      const count = readSync(this.descriptor, into, done, end - start - done, start + done)
      if (count === 0) throw forgeError('source-shrank', { path: this.path })
      done += count
    }
    return into.subarray(0, end - start)
  }

  private rowTooLarge(end: number): ForgeError {
    return forgeError('row-too-large', { end, path: this.path, limit: ROW_LIMIT / MB })
  }
}

/** Opens a file for as long as `use` takes. */
export function withLineFile<T>(path: string, use: (file: LineFile) => T): T {
  const file = new LineFile(path)
  try {
    return use(file)
  } finally {
    file.close()
  }
}
