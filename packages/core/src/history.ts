import type { Warning } from '@forge/transcript'
import { Forge } from './forge.ts'
import { handoffNamed } from './handoffs/stored.ts'
import type { SessionRequest } from './request.ts'
import { type ChosenBy, findLineage } from './sessions/find.ts'

export interface HistoryEntry {
  at: string
  from: string
  to: string
  retain: number
  keptTokens: number
  trigger: string
  note: string | null
  summary: string | null
  /** The size of the context before the reload, and the estimate for the start of the new session. */
  contextTokens: number
  startTokens: number
  /** Its session was never used, and a later reload of the same source took its place. */
  superseded: boolean
}

export interface History {
  /** The session that was asked about. */
  sessionId: string
  chosenBy: ChosenBy
  lineage: string
  /** Oldest first. */
  reloads: HistoryEntry[]
  warnings: Warning[]
}

/** Every reload in a session's lineage, with its handoff. */
export async function history(request: SessionRequest = {}): Promise<History> {
  const forge = new Forge(request)
  const subject = await findLineage(forge, request.session)
  const lineages = forge.lineages()
  const reloads = lineages.reloadsOf(subject.lineage).map((reload) => {
    const { at, from, to, retain, keptTokens, trigger, contextTokens, startTokens } = reload
    const { note = null, summary = null } = handoffNamed(forge, reload.handoff) ?? {}
    const superseded = lineages.isSuperseded(reload)
    return {
      at,
      from: from.id,
      to: to.id,
      retain,
      keptTokens,
      trigger,
      note,
      summary,
      contextTokens,
      startTokens,
      superseded,
    }
  })
  return { ...subject, reloads, warnings: forge.warnings }
}
