// The layout of a backup: Forge's home under `forge`, and each runtime's sessions under the runtime's name.
import { basename, join } from 'node:path'
import type { Workspace } from '@forge/config'
import { forgeError } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import { namesIn, parseObject, resolvePath, statOf, stringOf, textIfReadable } from '@forge/system'

const FORMAT = 2
export const FORGE_FOLDER = 'forge'
export const LABEL_FILE = 'backup.json'

export interface Backup {
  path: string
  /** The copy of `$FORGE_HOME`. A backup of format 1 has none. */
  home: string
  /** The home folder of the user who made it. */
  userHome: string | undefined
}

export function labelFor({ userHome }: Workspace): string {
  return `${JSON.stringify({ format: FORMAT, at: new Date().toISOString(), userHome })}\n`
}

/** Where a backup has a runtime's folder of sessions, from the backup's own folder. */
export function sessionsFolderOf({ name, root }: Runtime): string {
  return join(name, basename(root))
}

export function backupsFolder({ home }: Workspace): string {
  return join(home, 'backups')
}

function isBackup(workspace: Workspace, path: string): boolean {
  const marks = [LABEL_FILE, ...workspace.runtimeNames().map((name) => sessionsFolderOf(workspace.runtimeNamed(name)))]
  return marks.some((name) => statOf(join(path, name)))
}

/** The backups in a folder, the latest first. */
export function backupsIn(workspace: Workspace, folder: string): string[] {
  const paths = namesIn(folder).flatMap((name) => (name.startsWith('.') ? [] : join(folder, name)))
  return paths
    .filter((path) => isBackup(workspace, path))
    .sort()
    .reverse()
}

/** Opens the backup at a path that the user has given. */
export function openBackup(workspace: Workspace, given: string): Backup {
  const path = resolvePath(given, workspace)
  if (!isBackup(workspace, path))
    throw forgeError('not-a-backup', { path, exists: statOf(path), latest: backupsIn(workspace, path)[0] })
  const label = parseObject(textIfReadable(join(path, LABEL_FILE)) ?? '')
  if (Number(label?.format) > FORMAT) throw forgeError('newer-format', { path })
  return { path, home: join(path, FORGE_FOLDER), userHome: stringOf(label?.userHome) }
}
