// The check of one archived session, with the search for other copies of what is damaged.
import { join } from 'node:path'
import {
  ArchivedSession,
  type DamagedFile,
  damageIn,
  keepInArchive,
  mendDamage,
  mergeArchived,
  type NamedFile,
} from '@forge/history'
import { orUndefined } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import { type Forge, filesOf, memberOf, withSession } from '@forge/sessions'
import { isInside, statOf, writeFailed } from '@forge/system'
import { type Backup, sessionsFolderOf } from './backup-folder.ts'

export interface ArchiveDamage {
  sessionId: string
  path: string
  /** With `unreadable`, `path` is the session's record of digests, so its files could not be checked. */
  problem: 'missing' | 'changed' | 'unreadable'
  /** The size of the parts that do not match their digests, and of those among them that no other copy has. */
  damagedBytes: number
  lostBytes: number
  /** The files that have damaged parts intact. */
  mendFrom: { kind: 'runtime' | 'backup' | 'archive'; path: string }[]
  /** It is whole again. */
  mended: boolean
}

function filesAt(runtime: Runtime | undefined, path: string | undefined): NamedFile[] {
  if (!runtime || !path) return []
  const open = (): NamedFile[] =>
    withSession({ runtime, path }, (session) => filesOf(session, session.subagentFiles?.()))
  return orUndefined(open) ?? []
}

/** A session's files in the runtime's folder, and in each backup's copy of that folder and of the archive. */
function otherCopies(forge: Forge, archived: ArchivedSession, backups: Backup[]): NamedFile[] {
  const { runtime, findLive } = memberOf(forge, archived) ?? {}
  const inBackup = ({ path, home }: Backup): NamedFile[] => [
    ...new ArchivedSession(home, archived.lineage, archived.id).fullest(),
    ...(runtime
      ? filesAt(
          runtime,
          runtime.listIn(join(path, sessionsFolderOf(runtime))).find(({ id }) => id === archived.id)?.path,
        )
      : []),
  ]
  return [...filesAt(runtime, findLive?.()), ...backups.flatMap(inBackup)]
}

function describe(archived: ArchivedSession, { version, parts }: DamagedFile, backups: Backup[]): ArchiveDamage {
  const path = archived.pathOf(version)
  const bytesOf = (some: typeof parts): number => some.reduce((sum, { start, end }) => sum + end - start, 0)
  const kindOf = (copy: string): 'runtime' | 'backup' | 'archive' => {
    if (backups.some((backup) => isInside(backup.path, copy))) return 'backup'
    return isInside(archived.home, copy) ? 'archive' : 'runtime'
  }
  return {
    sessionId: archived.id,
    path,
    problem: statOf(path) ? 'changed' : 'missing',
    damagedBytes: bytesOf(parts),
    lostBytes: bytesOf(parts.filter(({ intactIn }) => !intactIn)),
    mendFrom: [...new Set(parts.flatMap(({ intactIn }) => intactIn ?? []))].map((copy) => ({
      kind: kindOf(copy),
      path: copy,
    })),
    mended: false,
  }
}

export async function checkParts(
  forge: Forge,
  archived: ArchivedSession,
  backups: Backup[],
  mend: boolean,
): Promise<ArchiveDamage[]> {
  const found = await damageIn(archived, () => otherCopies(forge, archived, backups))
  const described = found.map((file) => describe(archived, file, backups))
  if (!mend || found.length === 0) return described
  await mendDamage(archived, found).catch((error) => {
    throw writeFailed('write-failed/archive', error, archived.folder)
  })
  const left = (await damageIn(archived)).map(({ version }) => archived.pathOf(version))
  return described.map((damage) => ({ ...damage, mended: !left.includes(damage.path) }))
}

/** For a session with no digests to go by: its files are taken again from a backup, and from the runtime. */
export async function checkWhole(
  forge: Forge,
  archived: ArchivedSession,
  backups: Backup[],
  mend: boolean,
): Promise<ArchiveDamage> {
  const isUnreadable = archived.hasDamagedDigests()
  const inBackup = backups
    .map(({ home }) => new ArchivedSession(home, archived.lineage, archived.id))
    .find((copy) => copy.fullest().length > 0)
  const { runtime, findLive } = memberOf(forge, archived) ?? {}
  const live = filesAt(runtime, findLive?.())
  const mendFrom: ArchiveDamage['mendFrom'] = [
    ...(inBackup ? [{ kind: 'backup' as const, path: inBackup.folder }] : []),
    ...live.slice(0, 1).map(({ path }) => ({ kind: 'runtime' as const, path })),
  ]
  if (mend && inBackup) await mergeArchived(archived, inBackup)
  if (mend && runtime && live.length > 0) await keepInArchive(archived, { runtime: runtime.name, files: live }, true)
  const damagedBytes = isUnreadable ? 0 : (forge.lineages().naming(archived.id)?.from.bytes ?? 0)
  return {
    sessionId: archived.id,
    path: isUnreadable ? archived.digestsPath : archived.pathOf({ file: archived.mainName }),
    problem: isUnreadable ? 'unreadable' : 'missing',
    damagedBytes,
    lostBytes: mendFrom.length > 0 ? 0 : damagedBytes,
    mendFrom,
    mended: mend && mendFrom.length > 0,
  }
}
