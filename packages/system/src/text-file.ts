import { isUtf8 } from 'node:buffer'
import { readFileSync } from 'node:fs'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { forgeError, orUndefined } from '@forge/messages'
import { ifPresent } from './system-errors.ts'

/** Text as an editor or PowerShell saved it: any byte order mark is honoured and line ends become `\n`. */
export function decodeText(bytes: Uint8Array, path: string): string {
  const text = legacyHookDecode(bytes)
  if (text.includes('\0') || (text.includes('\ufffd') && !isUtf8(bytes))) throw forgeError('bad-encoding', { path })
  return text.replace(/\r\n?/g, '\n')
}

/** The reverse, for an edited file: with the byte order mark and the line ends that its `original` bytes have. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original)
  const saved =
    (encoding ? '\ufeff' : '') + text.replaceAll('\n', /\r\n?|\n/.exec(legacyHookDecode(original))?.[0] ?? '\n')
  const bytes = Buffer.from(saved, encoding?.startsWith('utf-16') ? 'utf16le' : 'utf8')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

/** A file that a person may have written, or undefined when there is none. */
export function readText(path: string): string | undefined {
  const bytes = ifPresent(path, () => readFileSync(path))
  return bytes && decodeText(bytes, path)
}

/** For a runtime's file, which the runtime itself passes over when it cannot read it. */
export function textIfReadable(path: string | undefined): string | undefined {
  return orUndefined(() => (path === undefined ? undefined : readText(path)))
}
