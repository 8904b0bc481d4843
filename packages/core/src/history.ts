import { type Reload, readHandoff, type StoredHandoff } from '@forge/history'
import { isForgeError, type Warning } from '@forge/transcript'
import { Forge } from './forge.ts'
import type { SessionRequest } from './request.ts'
import { lineageOf } from './sessions/describe.ts'
import { type ChosenBy, usingSession } from './sessions/find.ts'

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

type Subject = Pick<History, 'sessionId' | 'chosenBy' | 'lineage'>

/** A session that its runtime has deleted is still in the journal. */
function journalled(forge: Forge, name: string): Subject | undefined {
  const prefix = name.trim().toLowerCase()
  const ids = forge.lineages().reloads.flatMap(({ from, to }) => [from.id, to.id])
  const [sessionId, ...others] = new Set(ids.filter((id) => id.toLowerCase().startsWith(prefix)))
  const lineage = sessionId !== undefined && others.length === 0 ? forge.lineages().idOf(sessionId) : undefined
  return sessionId !== undefined && lineage !== undefined ? { sessionId, chosenBy: 'name', lineage } : undefined
}

async function subjectOf(forge: Forge, name: string | undefined): Promise<Subject> {
  try {
    return await usingSession(forge, name, (session, chosenBy) => ({
      sessionId: session.id,
      chosenBy,
      lineage: lineageOf(forge, session),
    }))
  } catch (error) {
    const subject = isForgeError(error) && error.code === 'session-not-found' && journalled(forge, name ?? '')
    if (!subject) throw error
    return subject
  }
}

function handoffOf(forge: Forge, { handoff: name }: Reload): StoredHandoff | undefined {
  if (name === null) return undefined
  try {
    const handoff = readHandoff(forge.home, name)
    if (!handoff) forge.warnings.push({ code: 'handoff-missing', message: `The stored handoff ${name} is gone.` })
    return handoff
  } catch (error) {
    if (!isForgeError(error)) throw error
    forge.warnings.push({ code: error.code, message: error.message })
    return undefined
  }
}

/** Every reload in a session's lineage, with its handoff. */
export async function history(request: SessionRequest = {}): Promise<History> {
  const forge = new Forge(request)
  const subject = await subjectOf(forge, request.session)
  const lineages = forge.lineages()
  const reloads = lineages.reloadsOf(subject.lineage).map((reload) => {
    const { at, from, to, retain, keptTokens, trigger, contextTokens, startTokens } = reload
    const { note = null, summary = null } = handoffOf(forge, reload) ?? {}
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
