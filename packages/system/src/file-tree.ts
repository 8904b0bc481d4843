import { readdirSync, realpathSync, rmdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { statOf } from './stat.ts'
import { ifAllowed, ifPresent } from './system-errors.ts'

export interface TreeFile {
  /** From the root of the tree. */
  name: string
  bytes: number
  modified: Date
}

/** Every file below a folder, following links once. None when the folder does not exist. */
export function filesUnder(root: string): TreeFile[] {
  const visited = new Set<string>()
  const walk = (folder: string): TreeFile[] => {
    const real = realpathSync(join(root, folder))
    if (visited.has(real)) return []
    visited.add(real)
    return readdirSync(real).flatMap((entry) => {
      const name = join(folder, entry)
      const stats = statOf(join(root, name))
      if (stats?.isDirectory()) return walk(name)
      return stats?.isFile() ? [{ name, bytes: stats.size, modified: stats.mtime }] : []
    })
  }
  return statOf(root)?.isDirectory() ? walk('') : []
}

/** None when the folder does not exist. */
export function namesIn(folder: string): string[] {
  return ifPresent(folder, () => readdirSync(folder)) ?? []
}

/** Removes the files of a folder that were last written more than `days` ago. */
export function removeOlderThan(folder: string, days: number): void {
  for (const path of namesIn(folder).map((name) => join(folder, name)))
    if (Date.now() - (statOf(path)?.mtimeMs ?? 0) > days * 24 * 3600_000) rmSync(path, { force: true })
}

/** Removes each folder that is empty, in the order given. */
export function removeIfEmpty(...folders: string[]): void {
  for (const folder of folders) ifAllowed(() => rmdirSync(folder))
}
