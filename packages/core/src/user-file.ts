import { readFileSync } from 'node:fs'
import { writeWhole } from '@forge/history'
import { ForgeError, statOf, systemCode, systemReason } from '@forge/transcript'
import { realPath, resolvePath } from './paths.ts'
import { Places } from './places.ts'
import type { Surroundings } from './request.ts'

const LARGEST = 400e6

/** Writes a file that the user has named, whole and for their eyes alone. It replaces only one that has its `opening`. */
export function writeUserFile(surroundings: Surroundings, name: string, text: string, opening: string): string {
  const path = resolvePath(name, new Places(surroundings))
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
