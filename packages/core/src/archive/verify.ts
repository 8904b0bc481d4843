import type { ProcessContext } from '@forge/config'
import { ArchivedSession, archivedSessions, recordedBytes } from '@forge/history'
import { type Warning, warningIf } from '@forge/messages'
import { Forge } from '@forge/sessions'
import { statOf } from '@forge/system'
import { backupsFolder, backupsIn, openBackup } from './backup-folder.ts'

import { type ArchiveDamage, checkParts, checkWhole } from './check-session.ts'

export interface VerifyRequest extends ProcessContext {
  /** A backup to look in, besides those in `$FORGE_HOME/backups`. */
  backup?: string
  /** Puts back what another copy has intact. */
  mend?: boolean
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

/** The sessions that a reload archived and no pruning removed, and of which nothing is left. Format 1 did not record a pruning. */
function vanishedSessions(forge: Forge, present: ArchivedSession[]): ArchivedSession[] {
  const { journal } = forge.lineages()
  const ids = new Set(present.map(({ id }) => id))
  const archived = journal
    .reloads()
    .filter(({ from, generation }) => generation !== undefined && from.bytes > 0 && !ids.has(from.id))
  const vanished = archived.filter(({ from }) => !journal.latest('pruning', from.id))
  return [
    ...new Map(
      vanished.map(({ from, lineage }) => [from.id, new ArchivedSession(forge.home, lineage, from.id)]),
    ).values(),
  ]
}

/** Checks every archived file against its digests, and looks for other copies of what is damaged. */
export async function verifyArchive(request: VerifyRequest = {}): Promise<Verification> {
  const forge = new Forge(request)
  const paths = [request.backup ?? [], backupsIn(forge, backupsFolder(forge))].flat()
  const backups = paths.map((path) => openBackup(forge, path))
  const damaged: ArchiveDamage[] = []
  const checked = { files: 0, bytes: 0 }
  let unchecked = 0
  const mend = request.mend === true
  const sessions = archivedSessions(forge.home)
  for (const archived of vanishedSessions(forge, sessions))
    damaged.push(await checkWhole(forge, archived, backups, mend))
  for (const archived of sessions.filter((one) => forge.skipping(() => one.read()))) {
    if (archived.hasDamagedDigests()) damaged.push(await checkWhole(forge, archived, backups, mend))
    unchecked += archived.pending().length
    for (const version of archived.read().versions) {
      if ((statOf(archived.pathOf(version))?.size ?? 0) > recordedBytes(version)) unchecked++
      checked.files += Number(version.parts.length > 0)
      checked.bytes += recordedBytes(version)
    }
    damaged.push(...(await checkParts(forge, archived, backups, mend)))
  }
  const warnings = [...warningIf(unchecked, 'no-digests', { files: unchecked }), ...forge.warnings]
  return { ok: damaged.every(({ mended }) => mended), ...checked, damaged, warnings }
}
