import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { withLock, writeWhole } from '@forge/history'
import { ForgeError, statOf } from '@forge/transcript'
import { realPath } from '../paths.ts'
import type { Places } from '../places.ts'

export interface Edited {
  changed: boolean
  /** The copy made first. Null when there was no file, no change or only a dry run. */
  backup: string | null
}

/** The file that a link leads to, even one that does not exist yet, so that the link stays a link. */
function targetOf(path: string): string {
  const isDangling = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return realPath(isDangling ? resolve(realPath(dirname(path)), readlinkSync(path)) : path)
}

/** Byte for byte, since it is edited in place. */
function readSettings(path: string): string | undefined {
  if (!existsSync(path)) return undefined
  const bytes = readFileSync(path)
  if (Buffer.from(bytes.toString()).equals(bytes) && !bytes.includes(0)) return bytes.toString()
  throw new ForgeError('bad-settings', `${path} is not UTF-8, so it was left as it is. Save it as UTF-8 and try again.`)
}

/** Backs a runtime's file up, and replaces it with what `edit` makes of it. That runs again under the lock. */
export async function editSettingsFile<Facts>(
  { home }: Places,
  { path, runtime, dryRun }: { path: string; runtime: string; dryRun: boolean | undefined },
  edit: (text: string) => { text: string; facts: Facts },
): Promise<Edited & Facts> {
  const planned = (): { before: string | undefined; after: string; result: Edited & Facts } => {
    const before = readSettings(path)
    const { text, facts } = edit(before ?? '')
    return { before, after: text, result: { ...facts, changed: text !== (before ?? ''), backup: null } }
  }
  const { result } = planned()
  if (dryRun || !result.changed) return result

  return withLock(home, 'settings', () => {
    const { before, after, result } = planned()
    if (!result.changed) return result
    const stamp = new Date().toISOString().replace(/[-:.]/g, '')
    const backup = join(home, 'backups', 'settings', `${runtime}-${stamp}-${basename(path)}`)
    if (before !== undefined) writeWhole(backup, before)
    const mode = statOf(path)?.mode
    writeWhole(targetOf(path), after, mode === undefined ? undefined : mode & 0o777)
    return { ...result, backup: before === undefined ? null : backup }
  })
}
