import { basename, dirname, join } from 'node:path'
import { isCompressed, localIso, namesIn, statOf } from '@forge/system'
import { EXTENSION } from '../folders.ts'
import type { SessionFile } from '../runtime.ts'

/** After a rewind a thread goes on in a new file, whose name has a second id: the file's own. */
const NAME = /^rollout-[\dT-]{19}-([^_]+)(?:_(.+))?\.jsonl(?:\.zst)?$/

export function threadIdOf(path: string): string | undefined {
  return NAME.exec(basename(path))?.[1]
}

/** Every rollout in the folders of years, months and days, oldest first. */
function rolloutsUnder(folder: string): string[] {
  return namesIn(folder)
    .sort()
    .flatMap((name) => {
      if (/^\d+$/.test(name)) return rolloutsUnder(join(folder, name))
      return NAME.test(name) ? `${folder}/${name}` : []
    })
}

/** Where `codex archive` puts a thread. */
export function archivedFolder(root: string): string {
  return join(root, '..', 'archived_sessions')
}

/** The latest file of each thread whose id begins with `prefix`, in any of the folders. */
export function threadsUnder(folders: string[], prefix = ''): SessionFile[] {
  const all = folders.flatMap(rolloutsUnder)
  // While Codex packs or unpacks a file there are both, and the plain one counts.
  const known = new Set(all)
  const paths = all.filter((path) => !isCompressed(path) || !known.has(path.replace(/\.zst$/, '')))
  const latest = new Map(paths.map((path) => [threadIdOf(path) ?? '', path]))
  return [...latest].flatMap(([id, path]) => {
    const stats = id.toLowerCase().startsWith(prefix) ? statOf(path) : undefined
    return stats?.isFile()
      ? [{ id, path: join(path), modifiedMs: stats.mtimeMs, isArchived: path.includes('archived_sessions') }]
      : []
  })
}

/** The file that holds the turns from before a rewind or a fork. Codex may have archived it, and so may Forge. */
export function baseFile(root: string, beside: string, rolloutId: string): string | undefined {
  for (const folder of [dirname(beside), beside.slice(0, -EXTENSION.length), root, archivedFolder(root)]) {
    const found = rolloutsUnder(folder).find((path) => path.endsWith(rolloutId + EXTENSION))
    if (found) return join(found)
  }
  return undefined
}

/** Codex names its folders and files by the local time. */
export function pathFor(root: string, id: string, at: Date): string {
  const local = localIso(at)
  return join(root, ...local.slice(0, 10).split('-'), `rollout-${local.replaceAll(':', '-')}-${id}${EXTENSION}`)
}

/** Where a rollout of this name lies. */
export function datedPath(root: string, name: string): string {
  const date = /^rollout-(\d{4})-(\d\d)-(\d\d)T/.exec(basename(name))?.slice(1) ?? []
  return join(root, ...date, basename(name))
}

/** The rollouts that were begun on the day of the one at `path`, or later. */
export function rolloutsSince(root: string, path: string): string[] {
  const start = basename(path).slice(0, 'rollout-YYYY-MM-DD'.length)
  return rolloutsUnder(root).filter((other) => basename(other) >= start && !isCompressed(other))
}
