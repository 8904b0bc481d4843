import { join } from 'node:path'
import type { Workspace } from '@forge/config'
import { forgeError } from '@forge/messages'
import { realPath, resolvePath, statOf } from '@forge/system'

/** A project, or a folder of projects, that lay at `from` and lies at `to` now. `from` may be another system's path. */
export interface FolderMove {
  from: string
  to: string
}

/** Gives a folder's new place, or undefined if it has not moved. */
export type FolderMap = (folder: string) => string | undefined

function isWindowsPath(path: string): boolean {
  return /^([a-z]:|\\\\)/i.test(path)
}

function partsOf(path: string): string[] {
  return path.split(isWindowsPath(path) ? /[/\\]+/ : /\/+/).filter(Boolean)
}

/** The path below `from` that leads to a folder, if the folder is `from` or lies below it. */
export function below(from: string, folder: string): string[] | undefined {
  const [start, whole] = [partsOf(from), partsOf(folder)]
  const spelled = (part = ''): string => (isWindowsPath(from) ? part.toLowerCase() : part.normalize())
  return start.every((part, index) => spelled(part) === spelled(whole[index])) ? whole.slice(start.length) : undefined
}

/** Where several moves apply to a folder, the one with the longest `from` does. */
export function folderMap(workspace: Workspace, moves: FolderMove[]): FolderMap {
  const resolved = moves.flatMap((move) => {
    if (move.from.trim() === '' || move.to.trim() === '')
      throw forgeError('bad-argument/map', { given: `${move.from}=${move.to}` })
    const to = realPath(resolvePath(move.to, workspace))
    if (!statOf(to)?.isDirectory()) throw forgeError('bad-argument/new-folder', { folder: to })
    if (isWindowsPath(move.from)) return { from: move.from, to }
    const from = move.from.startsWith('/') ? move.from : resolvePath(move.from, workspace)
    return [from, realPath(from)].map((spelling) => ({ from: spelling, to }))
  })
  resolved.sort((a, b) => b.from.length - a.from.length)
  return (folder) => {
    for (const { from, to } of resolved) {
      // A folder that was moved into a folder below its old place must not be moved again by a second run.
      if (below(from, to) && below(to, folder)) return undefined
      const rest = below(from, folder)
      if (rest) return join(to, ...rest)
    }
    return undefined
  }
}
