import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs'
import { type ProcessContext, Workspace } from '@forge/config'
import { forgeError } from '@forge/messages'
import { allOrNothing, PRIVATE_FILE, realPath, resolvePath, statOf, writeFailed } from '@forge/system'
import { withLineFile } from '@forge/transcript'

const BUFFERED_CHARACTERS = 64 * 1024

function writePieces(path: string, pieces: Iterable<string>): void {
  const descriptor = openSync(path, 'wx', PRIVATE_FILE)
  try {
    let buffered = ''
    for (const piece of pieces) {
      buffered += piece
      if (buffered.length < BUFFERED_CHARACTERS) continue
      writeFileSync(descriptor, buffered)
      buffered = ''
    }
    writeFileSync(descriptor, buffered)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Writes a file that the user has named, whole and readable only by them. An existing one must begin with `opening`. */
export function writeUserFile(
  processContext: ProcessContext,
  name: string,
  pieces: Iterable<string>,
  opening: string,
): string {
  if (name === '-') throw forgeError('bad-argument/to-terminal')
  const path = resolvePath(name, new Workspace(processContext))
  const stats = statOf(path)
  const start = (): string =>
    withLineFile(path, (file) => file.bytesBetween(0, Math.min(file.size, opening.length)).toString())
  if (stats && !(stats.isFile() && (stats.size === 0 || start() === opening)))
    throw forgeError('bad-argument/not-ours', { path })
  try {
    allOrNothing((writes) => writes.stage(realPath(path), (temporary) => writePieces(temporary, pieces))())
    return path
  } catch (error) {
    throw writeFailed('write-failed/file', error, path)
  }
}
