import { readFileSync } from 'node:fs'
import { ForgeError } from '@forge/messages'
import { systemCode, systemReason } from './system-errors.ts'

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be'

/** By the byte order mark. */
export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le'
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be'
  return 'utf-8'
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n')
}

/** Text as an editor or PowerShell saved it: any byte order mark is honoured and line ends become `\n`. */
export function decodeText(bytes: Uint8Array, path: string): string {
  let text: string | undefined
  let cause: unknown
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes)
  } catch (error) {
    cause = error
  }
  if (text === undefined || text.includes('\0')) {
    throw new ForgeError('bad-encoding', `${path} is not UTF-8 text. Save it as UTF-8 and try again.`, { cause })
  }
  return withPlainLineEnds(text)
}

/** A file that a person may have written, or undefined when there is none. */
export function readText(path: string): string | undefined {
  let bytes: Uint8Array
  try {
    bytes = readFileSync(path)
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return undefined
    throw new ForgeError('unreadable-file', `Cannot read ${path}: ${systemReason(error)}.`, { cause: error })
  }
  return decodeText(bytes, path)
}
