// The files of a backup that are copied whole, where this home lacks them.
import { existsSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Workspace } from '@forge/config'
import { readHandoff } from '@forge/history'
import { orUndefined, type Warning, warning } from '@forge/messages'
import { filesUnder, namesIn, statOf, Writes } from '@forge/system'
import type { Backup } from './backup-folder.ts'
import type { Tally } from './place-sessions.ts'

/** The files at the top of the home that are Forge's own. Any other, such as the config, is the user's. */
const OWN_FILES = /^(journal\.|hook\.log|migrated\.json)/

/** Copies a file unless there is one that `isIntact`. Gives true if it did. */
function restoreFile(from: string, to: string, isIntact: () => unknown, writes: Writes): boolean {
  if (statOf(to) && isIntact()) return false
  writes.copy(from, to)
  return true
}

/** A crash can leave a file that is nothing but NULs. */
function hasContent(path: string): boolean {
  const bytes = readFileSync(path)
  return bytes.length === 0 || bytes.some((byte) => byte !== 0)
}

function tallyOf(restored: boolean[]): Tally {
  const added = restored.filter(Boolean).length
  return { added, known: restored.length - added }
}

/** The config, the red lines and the like. This comes first and needs no config, so that it can mend a damaged one. */
export function restoreUserFiles({ home }: Workspace, backup: Backup, warnings: Warning[]): Tally {
  const names = namesIn(backup.home).filter(
    (name) => !OWN_FILES.test(name) && statOf(join(backup.home, name))?.isFile(),
  )
  const restored = names.map((name) => {
    const [from, to] = [join(backup.home, name), join(home, name)]
    const isRestored = restoreFile(from, to, () => hasContent(to), new Writes())
    if (!readFileSync(from).equals(readFileSync(to))) warnings.push(warning('file-differs', { path: to, other: from }))
    return isRestored
  })
  return tallyOf(restored)
}

/** A stored handoff never changes, so one that is here is replaced only if it is damaged and the backup's is not. */
export function restoreHandoffs({ home }: Workspace, backup: Backup): Tally {
  const writes = new Writes()
  const restored = filesUnder(join(backup.home, 'handoffs')).map(({ name }) => {
    const isReadable = (within: string): unknown =>
      orUndefined(() => readHandoff(within, name.replace(/\.md$/, '')), 'handoff-damaged', 'bad-encoding')
    const [from, to] = [join(backup.home, 'handoffs', name), join(home, 'handoffs', name)]
    return restoreFile(from, to, () => isReadable(home) || !isReadable(backup.home), writes)
  })
  return tallyOf(restored)
}

export function restoreLists({ runtimes }: Workspace, backup: Backup): Tally {
  const lists = runtimes.flatMap(({ name, besideRoot }) =>
    besideRoot.flatMap((to) => {
      const from = join(backup.path, name, basename(to))
      const names = statOf(from)?.isDirectory() ? filesUnder(from).map((file) => file.name) : ['']
      return names.map((inside) => ({ from: join(from, inside), to: join(to, inside) }))
    }),
  )
  return tallyOf(
    lists
      .filter(({ from }) => existsSync(from))
      .map(({ from, to }) => restoreFile(from, to, () => hasContent(to), new Writes())),
  )
}
