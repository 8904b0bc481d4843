import { existsSync, renameSync, rmSync, utimesSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setImmediate as letTimersRun } from 'node:timers/promises'
import { type ProcessContext, Workspace } from '@forge/config'
import { anyOf, forgeError, type Warning } from '@forge/messages'
import {
  copyPrivately,
  filesUnder,
  isInside,
  localIso,
  makeFolder,
  namesIn,
  removeOnExit,
  resolvePath,
  statOf,
  sweep,
  systemCode,
  type TreeFile,
  temporaryFor,
  writeFailed,
  writeWhole,
} from '@forge/system'
import { backupsFolder, FORGE_FOLDER, LABEL_FILE, labelFor, sessionsFolderOf } from './backup-folder.ts'

/** Derived, or true only of the processes that run now. */
const NOT_COPIED = ['backups', 'cache', 'locks', 'running']
/** Half-written files, and backups that were put elsewhere in the home. */
const LEFT_OUT = /\.forge(-\w+)?\.tmp\b|^forge\b.*\bsessions-\d{4}-\d\d-\d\d-\d{6}/
/** What refers to other files is copied before them, so that a backup made during a reload holds all that it refers to. */
const FIRST = [/^forge.journal\.jsonl$/, /digests\.json$/, /^forge.pending/]

export interface BackupProgress {
  files: number
  totalFiles: number
  bytes: number
  totalBytes: number
}

export interface BackupRequest extends ProcessContext {
  /** The folder to put the dated copy in. `$FORGE_HOME/backups` by default. */
  to?: string
  dryRun?: boolean
  onProgress?: (progress: BackupProgress) => void
}

export interface BackupReport {
  path: string
  files: number
  bytes: number
  warnings: Warning[]
}

interface Copy extends TreeFile {
  from: string
}

function sizeOf(copies: Copy[]): number {
  return copies.reduce((sum, { bytes }) => sum + bytes, 0)
}

/** A file, or the files in a folder, under their `name` in the backup. */
function copiesOf(path: string, name: string): Copy[] {
  const stats = statOf(path)
  const files = stats?.isFile() ? [{ name: '', bytes: stats.size, modified: stats.mtime }] : filesUnder(path)
  return files
    .filter((file) => !LEFT_OUT.test(join(name, file.name)))
    .map((file) => ({ ...file, from: join(path, file.name), name: join(name, file.name) }))
}

function planCopies(workspace: Workspace, parent: string): Copy[] {
  const { home, runtimes } = workspace
  const own = namesIn(home).filter((name) => !NOT_COPIED.includes(name))
  const sources = [
    ...own.map((name) => ({ path: join(home, name), name: join(FORGE_FOLDER, name) })),
    ...runtimes.map((runtime) => ({ path: runtime.root, name: sessionsFolderOf(runtime) })),
    ...runtimes.flatMap(({ name, besideRoot }) =>
      besideRoot.map((path) => ({ path, name: join(name, basename(path)) })),
    ),
  ]
  const { root } = runtimes.find((runtime) => isInside(runtime.root, parent)) ?? {}
  if (root) throw forgeError('bad-argument/inside', { parent, root })
  const rank = ({ name }: Copy): number => [...FIRST, /^/].findIndex((pattern) => pattern.test(name))
  const copies = sources.flatMap(({ path, name }) => copiesOf(path, name)).sort((a, b) => rank(a) - rank(b))
  if (copies.length > 0) return copies
  throw forgeError('no-session/backup', { roots: anyOf([...runtimes.map(({ root }) => root), home]) })
}

function datedPath(parent: string): string {
  const first = join(parent, `sessions-${localIso(new Date()).replace('T', '-').replaceAll(':', '')}`)
  let path = first
  for (let number = 2; existsSync(path); number++) path = `${first}-${number}`
  return path
}

/** False when the file was deleted in the meantime. */
function copyInto(folder: string, { from, name, modified }: Copy): boolean {
  const to = join(folder, name)
  makeFolder(dirname(to))
  try {
    copyPrivately(from, to)
  } catch (error) {
    if (systemCode(error) === 'ENOENT' && !existsSync(from)) return false
    throw error
  }
  // Runtimes order their sessions by this time.
  utimesSync(to, modified, modified)
  return true
}

async function copyAll(
  copies: Copy[],
  parent: string,
  label: string,
  request: BackupRequest,
): Promise<{ path: string; copied: Copy[] }> {
  makeFolder(parent)
  sweep(parent)
  const staging = temporaryFor(join(parent, `unfinished-${crypto.randomUUID()}`))
  const release = removeOnExit(staging)
  try {
    writeWhole(join(staging, LABEL_FILE), label)
    const progress = { files: 0, totalFiles: copies.length, bytes: 0, totalBytes: sizeOf(copies) }
    const copied: Copy[] = []
    for (const copy of copies) {
      if (copyInto(staging, copy)) copied.push(copy)
      await letTimersRun()
      progress.files++
      progress.bytes += copy.bytes
      request.onProgress?.({ ...progress })
    }
    const path = datedPath(parent)
    renameSync(staging, path)
    return { path, copied }
  } finally {
    rmSync(staging, { recursive: true, force: true })
    release()
  }
}

/** Copies Forge's home and every runtime's sessions into a dated folder, which appears only once it is complete. */
export async function backup(request: BackupRequest = {}): Promise<BackupReport> {
  const workspace = new Workspace(request)
  const parent = request.to === undefined ? backupsFolder(workspace) : resolvePath(request.to, workspace)
  try {
    const copies = planCopies(workspace, parent)
    const { path, copied } = request.dryRun
      ? { path: datedPath(parent), copied: copies }
      : await copyAll(copies, parent, labelFor(workspace), request)
    return { path, files: copied.length, bytes: sizeOf(copied), warnings: [] }
  } catch (error) {
    throw writeFailed('write-failed/backup', error, parent)
  }
}
