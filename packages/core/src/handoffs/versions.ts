import { handoffPath } from '@forge/history'
import type { Warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import {
  currentHandoff,
  Forge,
  isUsedBy,
  lineageOf,
  type NamedHandoff,
  ownHandoffs,
  type SessionRequest,
  usingKeptSession,
} from '@forge/sessions'

export interface HandoffVersion {
  at: string
  /** The session that it was written in. */
  sessionId: string
  /** `gate`, `asked`, `edited` or `injected`. */
  origin: string
  note: string
  summary: string | null
  /** Its Markdown file. */
  path: string
}

export interface Handoffs {
  sessionId: string
  /** The session's own latest, else the one that opened it. */
  current: HandoffVersion | null
  /** Every version in the lineage, oldest first. */
  versions: HandoffVersion[]
  warnings: Warning[]
}

export function versionOf(forge: Forge, { at, session, origin, note, summary, name }: NamedHandoff): HandoffVersion {
  return { at, sessionId: session, origin, note, summary: summary ?? null, path: handoffPath(forge.home, name) }
}

/** In the order of the reloads that followed them, and then those that none has. Their times may be in another. */
function allVersions(forge: Forge, session: Session): NamedHandoff[] {
  const reloads = forge.lineages().reloadsOf(lineageOf(forge, session))
  const ids = new Set([...reloads.flatMap(({ from, to }) => [from.id, to.id]), session.id])
  const newestFirst = new Map([...ids].map((id) => [id, [...ownHandoffs(forge, id)]]))
  const used = reloads.flatMap((reload) => {
    const own = newestFirst.get(reload.from.id) ?? []
    return own.splice(own.findLastIndex((handoff) => !isUsedBy(reload, handoff)) + 1).reverse()
  })
  return [...used, ...[...newestFirst.values()].flatMap((own) => own.reverse())]
}

/** A session's current handoff alone, at a cost that does not grow with the lineage. */
export async function latestHandoff(request: SessionRequest): Promise<Omit<Handoffs, 'versions'>> {
  const forge = new Forge(request)
  return usingKeptSession(forge, request.session, (session) => {
    const current = currentHandoff(forge, session)
    return { sessionId: session.id, current: current ? versionOf(forge, current) : null, warnings: forge.warnings }
  })
}

/** A session's current handoff, and every version of it in the lineage. */
export async function handoffs(request: SessionRequest = {}): Promise<Handoffs> {
  const forge = new Forge(request)
  return usingKeptSession(forge, request.session, (session) => {
    const all = allVersions(forge, session)
    const current = currentHandoff(forge, session)
    return {
      sessionId: session.id,
      current: current ? versionOf(forge, current) : null,
      versions: all.map((handoff) => versionOf(forge, handoff)),
      warnings: forge.warnings,
    }
  })
}
