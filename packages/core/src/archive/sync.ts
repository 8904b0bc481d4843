import type { ProcessContext } from '@forge/config'
import { finishArchive, markIndexDue, needsMigration } from '@forge/history'
import { isForgeError, orUndefined, type Warning, warningOf } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { archiveSession, Forge, hasConversation, lineageMembers, whileOpen } from '@forge/sessions'
import { writeFailed } from '@forge/system'

import { buildIndex } from '../recall/build-index.ts'

export interface SyncRequest extends ProcessContext {
  /** Only copies what is pending, and does not look at the runtimes' sessions. */
  pendingOnly?: boolean
}

export interface SyncReport {
  /** How many of the runtimes' sessions had something that the archive lacked. */
  updated: number
  warnings: Warning[]
}

/** Archives what the runtimes still have of every lineage, and gives the number of sessions that had something new. */
export async function archiveLineages(forge: Forge): Promise<number> {
  let updated = 0
  for (const lineage of forge.lineages().all().keys()) {
    for (const { runtime, archived, findLive } of lineageMembers(forge, lineage)) {
      const path = findLive()
      const keep = async (session: Session): Promise<boolean> =>
        orUndefined(() => hasConversation(session), 'no-conversation') === true &&
        archiveSession(forge, session, archived.lineage, true)
      const skip = (error: unknown): undefined => {
        if (!isForgeError(error)) throw error
        return forge.warn(warningOf(error, 'session-skipped'))
      }
      if (path && (await whileOpen({ runtime, path }, keep).catch(skip))) updated++
    }
  }
  return updated
}

/** Brings the archive up to date: copies what is pending, and what is new in any session of a lineage. Then indexes it. */
export async function syncArchive(request: SyncRequest = {}): Promise<SyncReport> {
  const forge = new Forge(request)
  try {
    // Format 1 did not archive the living sessions.
    const isWhole = !request.pendingOnly || needsMigration(forge.home)
    const updated = isWhole ? await archiveLineages(forge) : 0
    for (const lineage of isWhole ? forge.lineages().all().keys() : []) markIndexDue(forge.home, lineage)
    await finishArchive(forge.home, isWhole)
    buildIndex(forge)
    return { updated, warnings: forge.warnings }
  } catch (error) {
    throw writeFailed('write-failed/archive', error, forge.home)
  }
}
