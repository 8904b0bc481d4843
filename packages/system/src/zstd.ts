import { closeSync, openSync, readSync, writeFileSync } from 'node:fs'
import { forgeError } from '@forge/messages'
import { Decompress } from 'fzstd'
import { openToRead, systemCode } from './system-errors.ts'
import { allOrNothing, PRIVATE_FILE } from './writes.ts'

const CHUNK = 16 * 1024
const NEWLINE = 0x0a

export function isCompressed(path: string): boolean {
  return path.endsWith('.zst')
}

/** Gives `take` a compressed file's bytes piece by piece, until it returns false. */
function decompress(path: string, take: (bytes: Uint8Array) => boolean): void {
  const descriptor = openToRead(path)
  let wantsMore = true
  const stream = new Decompress((bytes) => {
    wantsMore &&= take(bytes)
  })
  try {
    for (let length = 1; wantsMore && length > 0; ) {
      const chunk = Buffer.allocUnsafe(CHUNK)
      length = readSync(descriptor, chunk)
      stream.push(chunk.subarray(0, length), length === 0)
    }
  } catch (error) {
    throw systemCode(error) ? error : forgeError('damaged-session/compressed', { path }, error)
  } finally {
    closeSync(descriptor)
  }
}

export function firstLineIn(compressed: string): string {
  const pieces: Uint8Array[] = []
  decompress(compressed, (bytes) => pieces.push(Buffer.from(bytes)) > 0 && !bytes.includes(NEWLINE))
  return Buffer.concat(pieces).toString().split('\n', 1)[0] ?? ''
}

export function unpack(compressed: string, to: string): void {
  const fill = (staged: string): void => {
    const descriptor = openSync(staged, 'w', PRIVATE_FILE)
    try {
      decompress(compressed, (bytes) => {
        writeFileSync(descriptor, bytes)
        return true
      })
    } finally {
      closeSync(descriptor)
    }
  }
  allOrNothing((writes) => writes.stage(to, fill)())
}
