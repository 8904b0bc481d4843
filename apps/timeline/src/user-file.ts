import { readFileSync } from 'node:fs'
import { type ProcessContext, Workspace } from '@forge/config'
import { ForgeError } from '@forge/messages'
import { realPath, resolvePath, statOf, systemCode, systemReason, writeWhole } from '@forge/system'

const LARGEST = 400e6

/** Writes a file that the user has named, whole and for their eyes alone. It replaces only one that has its `opening`. */
export function writeUserFile(processContext: ProcessContext, name: string, text: string, opening: string): string {
  const path = resolvePath(name, new Workspace(processContext))
  const stats = statOf(path)
  const isOwn =
    stats?.isFile() && (stats.size === 0 || (stats.size < LARGEST && readFileSync(path, 'latin1').startsWith(opening)))
  if (name === '-' || (stats && !isOwn)) {
    const why = name === '-' ? 'This is too large for a terminal' : `${path} exists, and Forge did not write it`
    throw new ForgeError('bad-argument', `${why}. Name a new file, such as diary.html.`, { kind: 'usage' })
  }
  try {
    writeWhole(realPath(path), text)
    return path
  } catch (error) {
    if (!systemCode(error)) throw error
    throw new ForgeError('write-failed', `Cannot write ${path}: ${systemReason(error)}.`, { cause: error })
  }
}
