import { countOf, type ProcessContext, requested } from '@forge/config'
import type { Warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import {
  allConversations,
  contextOf,
  Forge,
  type Found,
  firstOf,
  lineageOf,
  projectConversations,
  projectOf,
  reloadsBefore,
  type SessionRef,
  titleOf,
  withSession,
} from '@forge/sessions'

const DEFAULT_LIMIT = 20

export interface SessionsRequest extends ProcessContext {
  /** Every project's, and not only this one's. */
  all?: boolean
  /** 20 by default. */
  limit?: number | string
}

export interface SessionSummary extends SessionRef {
  runtime: string
  title: string
  cwd: string | null
  modifiedAt: string
  contextTokens: number
  /** The id of the lineage's first session, or null when no reload led to or from this one. */
  lineage: string | null
  /** How many reloads led to it. */
  reloads: number
  successor: string | null
}

export interface SessionList {
  /** Latest first. */
  sessions: SessionSummary[]
  /** There are older ones beyond the limit. */
  more: boolean
  warnings: Warning[]
}

function summarize(forge: Forge, session: Session, found: Found): SessionSummary {
  const lineages = forge.lineages()
  const lineage = lineageOf(forge, session)
  const successor = lineages.from(session.id).at(-1)?.to.id ?? null
  return {
    runtime: found.runtime.name,
    id: session.id,
    path: session.path,
    title: titleOf(session),
    cwd: projectOf(forge, session) ?? null,
    modifiedAt: new Date(found.modifiedMs).toISOString(),
    contextTokens: contextOf(session).tokens,
    lineage: lineage !== session.id || lineages.idOf(session.id) ? lineage : null,
    reloads: reloadsBefore(forge, session),
    successor,
  }
}

/** The sessions that hold a conversation. One that cannot be read is left out with a warning. */
export async function sessions(request: SessionsRequest = {}): Promise<SessionList> {
  const limit = requested(countOf('50'), '--limit', request.limit) ?? DEFAULT_LIMIT
  const forge = new Forge(request)
  const found = firstOf(request.all ? allConversations(forge) : projectConversations(forge), limit + 1)
  const summaries = found
    .slice(0, limit)
    .flatMap((file) => forge.skipping(() => withSession(file, (session) => summarize(forge, session, file))) ?? [])
  return { sessions: summaries, more: found.length > limit, warnings: forge.warnings }
}
