import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { ForgeError, statOf, systemCode, systemReason } from '@forge/transcript'
import type { SessionFile } from '../runtime.ts'

const LONGEST_SLUG = 200
export const EXTENSION = '.jsonl'

/** The name of a project's folder of sessions. Many paths share one, so it is never decoded. */
export function slugOf(path: string): string {
  const slug = path.replace(/[^A-Za-z0-9]/g, '-')
  if (slug.length <= LONGEST_SLUG) return slug
  let hash = 0
  for (let index = 0; index < path.length; index++) hash = (Math.imul(hash, 31) + path.charCodeAt(index)) | 0
  return `${slug.slice(0, LONGEST_SLUG)}-${Math.abs(hash).toString(36)}`
}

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
