import { shortId, type Warning, warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import {
  Forge,
  type Found,
  folderWarnings,
  hasContinued,
  lineageOf,
  locateNewest,
  newestFor,
  noSessionHere,
  projectConversations,
  type Resume,
  resumeOf,
  type SessionRef,
  type SessionRequest,
  titleOf,
  withSession,
} from '@forge/sessions'

export interface Continuation {
  runtime: string
  session: SessionRef
  title: string
  resume: Resume
  resumeCommand: string
  warnings: Warning[]
}

/** The project's latest session that is in a lineage, so that a one-off run does not take its place. */
function latestOfLineage(forge: Forge): Found {
  let latest: Found | undefined
  for (const found of projectConversations(forge)) {
    latest ??= found
    if (forge.lineages().reloads.length === 0) break
    if (forge.lineages().idOf(found.id) || withSession(found, (session) => lineageOf(forge, session) !== found.id))
      return found
  }
  if (!latest) throw noSessionHere(forge)
  return latest
}

function sourceGrewWarnings(forge: Forge, session: Session): Warning[] {
  const made = forge.lineages().into(session.id)
  if (!made || !hasContinued(session.runtime, made.from) || hasContinued(session.runtime, made.to)) return []
  const id = shortId(made.from.id)
  return [warning('source-grew/since', { session: id })]
}

function forgottenHandoffWarnings(forge: Forge, { id, runtime }: Session): Warning[] {
  if (!runtime.hooks.forgetsPackets || forge.lineages().into(id)?.to.bytes !== 0) return []
  return [warning('handoff-forgotten', { runtime: runtime.label, session: shortId(id) })]
}

/** The newest session of a lineage, this project's unless one is named, and the command that resumes it. */
export async function planContinue(request: SessionRequest = {}): Promise<Continuation> {
  const forge = new Forge(request)
  const { session: name } = request
  const newest = name === undefined ? newestFor(forge, latestOfLineage(forge)) : locateNewest(forge, name)
  return withSession(newest, (session) => ({
    runtime: session.runtime.name,
    session: { id: session.id, path: session.path },
    title: titleOf(session),
    ...resumeOf(forge, session, session),
    warnings: [
      ...sourceGrewWarnings(forge, session),
      ...forgottenHandoffWarnings(forge, session),
      ...folderWarnings(forge, session),
      ...forge.warnings,
    ],
  }))
}
