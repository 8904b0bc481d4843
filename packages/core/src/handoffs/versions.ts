import { handoffPath } from '@forge/history'
import type { Warning } from '@forge/messages'
import {
  currentHandoff,
  Forge,
  lineageOf,
  type NamedHandoff,
  ownHandoffs,
  type SessionRequest,
  usingSession,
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

/** A session's current handoff, and every version of it in the lineage. */
export async function handoffs(request: SessionRequest = {}): Promise<Handoffs> {
  const forge = new Forge(request)
  return usingSession(forge, request.session, (session) => {
    const reloads = forge.lineages().reloadsOf(lineageOf(forge, session))
    const ids = new Set([session.id, ...reloads.flatMap(({ from, to }) => [from.id, to.id])])
    const all = [...ids].flatMap((id) => [...ownHandoffs(forge, id)].reverse())
    const current = currentHandoff(forge, session)
    return {
      sessionId: session.id,
      current: current ? versionOf(forge, current) : null,
      versions: all.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).map((handoff) => versionOf(forge, handoff)),
      warnings: forge.warnings,
    }
  })
}
