// The files of the search index. All of it is derived: a file that is missing or damaged is made again.
import { createHash } from 'node:crypto'
import { closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { decodeName, ifAllowed, namesIn, statOf, writeWhole } from '@forge/system'

/** Raise it when the layout or the contents of a segment change. */
const VERSION = 1
const DIGEST_BYTES = 20
/** The digest, and then the segment's end as a double. */
const HEAD_BYTES = 28

function rootOf(home: string): string {
  return join(home, 'cache', 'search')
}

function folderOf(home: string, sessionId: string): string {
  return join(rootOf(home), encodeURIComponent(sessionId))
}

/** Says what a stretch of a source held when it was indexed, so that an index of other contents is not used. */
export type StretchFingerprint = (end: number) => string | Uint8Array

function digestOf(rest: Uint8Array, fingerprint: string | Uint8Array): Buffer {
  return createHash('sha1').update(`${VERSION}`).update(rest).update(fingerprint).digest()
}

export class SearchStore {
  /** Every file is read into this, so that a search's memory does not grow with the index. */
  private buffer = Buffer.allocUnsafeSlow(0)

  constructor(private readonly home: string) {}

  /** A segment, if it is intact and still true of its source. Its bytes hold until the next read. */
  read(
    sessionId: string,
    name: string,
    fingerprint: StretchFingerprint,
  ): { end: number; bytes: Uint8Array } | undefined {
    const path = join(folderOf(this.home, sessionId), name)
    const whole = ifAllowed(() => (statOf(path) ? this.load(path) : undefined))
    if (!whole || whole.length < HEAD_BYTES) return undefined
    const end = whole.readDoubleLE(DIGEST_BYTES)
    const isValid =
      Number.isSafeInteger(end) &&
      digestOf(whole.subarray(DIGEST_BYTES), fingerprint(end)).equals(whole.subarray(0, DIGEST_BYTES))
    return isValid ? { end, bytes: whole.subarray(HEAD_BYTES) } : undefined
  }

  /** Where the folder cannot be written, the segment is only made again the next time. */
  write(
    sessionId: string,
    name: string,
    fingerprint: StretchFingerprint,
    { end, bytes }: { end: number; bytes: Uint8Array },
  ): void {
    const whole = Buffer.concat([Buffer.alloc(HEAD_BYTES), bytes])
    whole.writeDoubleLE(end, DIGEST_BYTES)
    digestOf(whole.subarray(DIGEST_BYTES), fingerprint(end)).copy(whole)
    ifAllowed(() => writeWhole(join(folderOf(this.home, sessionId), name), whole))
  }

  /** Removes those of a session's files that `isOutdated` accepts. */
  removeFrom(sessionId: string, isOutdated: (name: string) => boolean): void {
    const folder = folderOf(this.home, sessionId)
    ifAllowed(() => {
      for (const name of statOf(folder)?.isDirectory() ? namesIn(folder).filter(isOutdated) : [])
        rmSync(join(folder, name))
    })
  }

  private load(path: string): Buffer {
    const descriptor = openSync(path, 'r')
    try {
      const { size } = fstatSync(descriptor)
      if (size > this.buffer.length) this.buffer = Buffer.allocUnsafeSlow(size * 2)
      return this.buffer.subarray(0, readSync(descriptor, this.buffer, 0, size, 0))
    } finally {
      closeSync(descriptor)
    }
  }
}

/** Removes the index of each session that `isGone`, since it holds that session's words. */
export function pruneSearchStore(home: string, isGone: (sessionId: string) => boolean): void {
  for (const name of namesIn(rootOf(home)))
    if (isGone(decodeName(name))) rmSync(join(rootOf(home), name), { recursive: true, force: true })
}

function dueFolder(home: string): string {
  return join(home, 'cache', 'to-index')
}

/** Notes that a lineage has enough new text to be worth indexing ahead of the next search. */
export function markIndexDue(home: string, lineage: string): void {
  ifAllowed(() => writeWhole(join(dueFolder(home), encodeURIComponent(lineage)), ''))
}

export function lineagesToIndex(home: string): string[] {
  return namesIn(dueFolder(home)).flatMap((name) => (name.startsWith('.') ? [] : decodeName(name)))
}

export function clearIndexDue(home: string, lineage: string): void {
  rmSync(join(dueFolder(home), encodeURIComponent(lineage)), { force: true })
}
