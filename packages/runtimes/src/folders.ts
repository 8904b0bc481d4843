import { readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { ForgeError } from '@forge/messages'
import { statOf, systemCode, systemReason } from '@forge/system'
import type { SessionFile } from './runtime.ts'

export const EXTENSION = '.jsonl'

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return []
    throw new ForgeError('unreadable-file', `Cannot read ${folder}: ${systemReason(error)}.`, { cause: error })
  }
}

export function sessionsIn(folder: string, prefix = ''): SessionFile[] {
  return namesIn(folder).flatMap((name) => {
    if (!name.endsWith(EXTENSION) || !name.toLowerCase().startsWith(prefix)) return []
    const path = join(folder, name)
    const stats = statOf(path)
    return stats?.isFile() ? [{ id: name.slice(0, -EXTENSION.length), path, modifiedMs: stats.mtimeMs }] : []
  })
}

export function isSameFolder(a: string, b: string): boolean {
  if (a === b) return true
  try {
    return realpathSync.native(a) === realpathSync.native(b)
  } catch {
    // One of them does not exist.
    return false
  }
}

/** For a runtime that keeps a folder for each session under `folder`. */
export function stateCopies(folder: string, fromId: string, toId: string): { from: string; to: string }[] {
  const names = namesIn(join(folder, fromId)).filter((name) => !name.endsWith('.lock'))
  return names.map((name) => ({ from: join(folder, fromId, name), to: join(folder, toId, name) }))
}
