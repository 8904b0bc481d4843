import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { statOf } from './stat.ts'

/** A path as a person gives it. PowerShell and config files leave a leading `~` to the program. */
export function resolvePath(path: string, base: { cwd: string; userHome: string }): string {
  return /^~([/\\]|$)/.test(path) ? join(base.userHome, path.slice(1)) : resolve(base.cwd, path)
}

export function realPath(path: string): string {
  const full = resolve(path)
  if (existsSync(full)) return realpathSync(full)
  return dirname(full) === full ? full : join(realPath(dirname(full)), basename(full))
}

/** A folder and those above it, up to the root of its repository. Outside a repository, the folder alone. */
export function projectFolders(cwd: string): string[] {
  const folders: string[] = []
  for (let folder = cwd; folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder)
    if (existsSync(join(folder, '.git')) && statSync(join(folder, '.git')).isDirectory()) return folders
  }
  return [cwd]
}

/** In a linked worktree: the folders from `cwd` up to its root, and then the root of the main checkout. Otherwise none. */
export function worktreeFolders(cwd: string): string[] {
  const folders: string[] = []
  for (let folder = cwd; folder !== folders.at(-1); folder = dirname(folder)) {
    folders.push(folder)
    const git = statOf(join(folder, '.git'))
    if (!git) continue
    const pointer = git.isFile() ? readFileSync(join(folder, '.git'), 'utf8') : ''
    const main = /^gitdir: (.*)[/\\]\.git[/\\]worktrees[/\\][^/\\]+$/.exec(pointer.trim())?.[1]
    return main === undefined ? [] : [...folders, realPath(resolve(folder, main))]
  }
  return []
}
