import { closeSync, readSync } from 'node:fs'
import { openToRead } from '@forge/system'
import { ROW_LIMIT } from './line-file.ts'

/** Small enough for its text to be freed by the young collector. */
const CHUNK = 120 * 1024
const NEWLINE = 0x0a

export interface Candidate {
  offset: number
  /** The line's bytes, one to a character. */
  raw: string
  decode(): string
}

/**
 * Offers `take` each line whose bytes match `pattern`, in file order, until it returns false. No other line is looked at,
 * let alone decoded, which is what lets a search read a gigabyte in a second.
 */
export function scanLines(path: string, pattern: RegExp, take: (line: Candidate) => boolean): void {
  const search = new RegExp(pattern.source, `${pattern.flags}g`)
  const descriptor = openToRead(path)
  try {
    let bytes = Buffer.allocUnsafe(CHUNK)
    for (let start = 0; ; ) {
      const length = readSync(descriptor, bytes, 0, bytes.length, start)
      const whole = length < bytes.length ? length : bytes.lastIndexOf(NEWLINE) + 1
      if (length === 0) return
      if (whole === 0 && bytes.length < ROW_LIMIT) {
        bytes = Buffer.allocUnsafe(bytes.length * 2)
        continue
      }
      const text = bytes.toString('latin1', 0, whole)
      for (search.lastIndex = 0; search.test(text); ) {
        // A buffer searches backward many times faster than a string.
        const from = bytes.lastIndexOf(NEWLINE, search.lastIndex - 1) + 1
        const to = text.indexOf('\n', search.lastIndex) + 1 || whole
        const decode = (): string => bytes.toString('utf8', from, to).trim()
        if (!take({ offset: start + from, raw: text.slice(from, to), decode })) return
        search.lastIndex = to
      }
      start += whole || length
      if (bytes.length > 16 * CHUNK) bytes = Buffer.allocUnsafe(CHUNK)
    }
  } finally {
    closeSync(descriptor)
  }
}
