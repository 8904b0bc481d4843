import { writeWhole } from '@forge/history'
import { ForgeError, statOf, systemCode, systemReason } from '@forge/transcript'
import { realPath, resolvePath } from './paths.ts'
import { Places } from './places.ts'
import type { Surroundings } from './request.ts'

/** Writes a file that the user has named, whole and for their eyes alone. Gives its full path. */
export function writeUserFile(surroundings: Surroundings, name: string, text: string): string {
  const path = resolvePath(name, new Places(surroundings))
  // A slip of the shell's completion must not cost a session.
  if (statOf(path)?.isFile() === false || path.endsWith('.jsonl')) {
    throw new ForgeError('bad-argument', `${path} is no place for this file. Name one such as diary.html.`, {
      kind: 'usage',
    })
  }
  try {
    writeWhole(realPath(path), text)
    return path
  } catch (error) {
    if (!systemCode(error)) throw error
    throw new ForgeError('write-failed', `Cannot write ${path}: ${systemReason(error)}.`, { cause: error })
  }
}
