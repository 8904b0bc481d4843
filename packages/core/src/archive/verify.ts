import { join } from 'node:path'
import type { ProcessContext } from '@forge/config'
import {
  ArchivedSession,
  archivedSessions,
  type DamagedFile,
  damageIn,
  mendDamage,
  type NamedFile,
  recordedBytes,
} from '@forge/history'
import { orUndefined, type Warning, warningIf } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import { Forge, filesOf, memberOf, withSession } from '@forge/sessions'
import { isInside, statOf, writeFailed } from '@forge/system'
import { type Backup, backupsFolder, backupsIn, openBackup, sessionsFolderOf } from './backup-folder.ts'

export interface VerifyRequest extends ProcessContext {
  /** A backup to look in, besides those in `$FORGE_HOME/backups`. */
  backup?: string
  /** Puts back what another copy has intact. */
  mend?: boolean
}

export interface ArchiveDamage {
  sessionId: string
  path: string
  problem: 'missing' | 'changed'
  /** The size of the parts that do not match their digests, and of those among them that no other copy has. */
  damagedBytes: number
  lostBytes: number
  /** The files that have damaged parts intact. */
  mendFrom: { kind: 'runtime' | 'backup' | 'archive'; path: string }[]
  /** It is whole again. */
  mended: boolean
}

export interface Verification {
  /** No file is damaged, or all were mended. */
  ok: boolean
  /** What was checked. */
  files: number
  bytes: number
  damaged: ArchiveDamage[]
  warnings: Warning[]
}

function filesAt(runtime: Runtime, path: string | undefined): NamedFile[] {
  const open = (found: string): NamedFile[] =>
    withSession({ runtime, path: found }, (session) => filesOf(session, session.subagentFiles?.()))
  return (path && orUndefined(() => open(path))) || []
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
  return [...(runtime ? filesAt(runtime, findLive?.()) : []), ...backups.flatMap(inBackup)]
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

async function check(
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

/** Checks every archived file against its digests, and looks for other copies of what is damaged. */
export async function verifyArchive(request: VerifyRequest = {}): Promise<Verification> {
  const forge = new Forge(request)
  const paths = [request.backup ?? [], backupsIn(forge, backupsFolder(forge))].flat()
  const backups = paths.map((path) => openBackup(forge, path))
  const damaged: ArchiveDamage[] = []
  const checked = { files: 0, bytes: 0 }
  let unchecked = 0
  for (const archived of archivedSessions(forge.home)) {
    unchecked += archived.pending().length
    for (const version of archived.read().versions) {
      if ((statOf(archived.pathOf(version))?.size ?? 0) > recordedBytes(version)) unchecked++
      checked.files += Number(version.parts.length > 0)
      checked.bytes += recordedBytes(version)
    }
    damaged.push(...(await check(forge, archived, backups, request.mend === true)))
  }
  const warnings = [...warningIf(unchecked, 'no-digests', { files: unchecked }), ...forge.warnings]
  return { ok: damaged.every(({ mended }) => mended), ...checked, damaged, warnings }
}
