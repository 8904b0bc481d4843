import { readFileSync } from 'node:fs'
import { type ProcessContext, Workspace } from '@forge/config'
import { forgeError } from '@forge/messages'
import { realPath, resolvePath, statOf, writeFailed, writeWhole } from '@forge/system'

const LARGEST = 400e6

/** Writes a file that the user has named, readable only by them. An existing one must begin with `opening`. */
export function writeUserFile(processContext: ProcessContext, name: string, text: string, opening: string): string {
  const path = resolvePath(name, new Workspace(processContext))
  const stats = statOf(path)
  const isOwn =
    stats?.isFile() && (stats.size === 0 || (stats.size < LARGEST && readFileSync(path, 'latin1').startsWith(opening)))
  if (name === '-') throw forgeError('bad-argument/to-terminal')
  if (stats && !isOwn) throw forgeError('bad-argument/not-ours', { path })
  try {
    writeWhole(realPath(path), text)
    return path
  } catch (error) {
    throw writeFailed('write-failed/file', error, path)
  }
}
