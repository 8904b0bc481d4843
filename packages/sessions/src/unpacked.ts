import { basename, join } from 'node:path'
import { isCompressed, removeOlderThan, statOf, unpack, writeFailed } from '@forge/system'

const KEPT_DAYS = 7

/** A session's file as it can be read: the file itself, or for a compressed one a plain copy in Forge's cache. */
export function unpacked({ home }: { home: string }, path: string): string {
  if (!isCompressed(path)) return path
  const folder = join(home, 'cache', 'unpacked')
  const copy = join(folder, basename(path, '.zst'))
  if ((statOf(copy)?.mtimeMs ?? 0) > (statOf(path)?.ctimeMs ?? 0)) return copy
  try {
    removeOlderThan(folder, KEPT_DAYS)
    unpack(path, copy)
  } catch (error) {
    throw writeFailed('write-failed', error, folder)
  }
  return copy
}
