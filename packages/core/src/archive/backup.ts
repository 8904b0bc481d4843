import { constants, existsSync } from 'node:fs'
import { chmod, copyFile, mkdir, mkdtemp, rename, rm, utimes } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative } from 'node:path'
import { type ProcessContext, Workspace } from '@forge/config'
import { anyOf, forgeError, type Warning } from '@forge/messages'
import {
  filesUnder,
  localIso,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  resolvePath,
  systemCode,
  type TreeFile,
  writeFailed,
} from '@forge/system'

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

function planCopies(workspace: Workspace, parent: string): Copy[] {
  const copies = workspace.runtimes.flatMap(({ name: runtime, root }) => {
    const inside = relative(root, parent)
    if (!inside.startsWith('..') && !isAbsolute(inside)) throw forgeError('bad-argument/inside', { parent, root })
    return filesUnder(root).map((file) => ({
      ...file,
      from: join(root, file.name),
      name: join(runtime, basename(root), file.name),
    }))
  })
  if (copies.length > 0) return copies
  throw forgeError('no-session/backup', { roots: anyOf(workspace.runtimes.map(({ root }) => root)) })
}

function datedPath(parent: string): string {
  const first = join(parent, `sessions-${localIso(new Date()).replace('T', '-').replaceAll(':', '')}`)
  let path = first
  for (let number = 2; existsSync(path); number++) path = `${first}-${number}`
  return path
}

/** False when the runtime deleted the file in the meantime. */
async function copyInto(folder: string, { from, name, modified }: Copy): Promise<boolean> {
  const to = join(folder, name)
  await mkdir(dirname(to), { recursive: true, mode: PRIVATE_FOLDER })
  try {
    await copyFile(from, to, constants.COPYFILE_FICLONE)
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return false
    throw error
  }
  await chmod(to, PRIVATE_FILE)
  // Runtimes order their sessions by this time.
  await utimes(to, modified, modified)
  return true
}

async function copyAll(
  copies: Copy[],
  parent: string,
  request: BackupRequest,
): Promise<{ path: string; copied: Copy[] }> {
  await mkdir(parent, { recursive: true, mode: PRIVATE_FOLDER })
  const staging = await mkdtemp(join(parent, '.unfinished-'))
  try {
    const progress = { files: 0, totalFiles: copies.length, bytes: 0, totalBytes: sizeOf(copies) }
    const copied: Copy[] = []
    for (const copy of copies) {
      if (await copyInto(staging, copy)) copied.push(copy)
      progress.files++
      progress.bytes += copy.bytes
      request.onProgress?.({ ...progress })
    }
    const path = datedPath(parent)
    await rename(staging, path)
    return { path, copied }
  } finally {
    await rm(staging, { recursive: true, force: true })
  }
}

/** Copies every runtime's sessions into a dated folder, which appears only once it is complete. */
export async function backup(request: BackupRequest = {}): Promise<BackupReport> {
  const workspace = new Workspace(request)
  const parent = request.to === undefined ? join(workspace.home, 'backups') : resolvePath(request.to, workspace)
  try {
    const copies = planCopies(workspace, parent)
    const { path, copied } = request.dryRun
      ? { path: datedPath(parent), copied: copies }
      : await copyAll(copies, parent, request)
    return { path, files: copied.length, bytes: sizeOf(copied), warnings: [] }
  } catch (error) {
    throw writeFailed('write-failed/backup', error, parent)
  }
}
