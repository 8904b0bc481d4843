import { shortId, type Warning } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { Forge } from '../context/forge.ts'
import type { Resume, SessionRef, SessionRequest } from '../context/request.ts'
import { lineageOf, titleOf } from './describe.ts'
import { locateNewest, noSessionHere } from './find.ts'
import { newestFor, wentOn } from './newest.ts'
import { folderWarnings, resumeOf } from './resume.ts'
import { type Found, projectConversations, withSession } from './scan.ts'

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

function leftBehind(forge: Forge, session: Session): Warning[] {
  const made = forge.lineages().into(session.id)
  if (!made || !wentOn(session.runtime, made.from) || wentOn(session.runtime, made.to)) return []
  const id = shortId(made.from.id)
  const message =
    `Session ${id} went on after it was reloaded, and its successor lacks those turns. ` +
    `"forge reload ${id}" brings them along.`
  return [{ code: 'source-grew', message }]
}

function forgotten(forge: Forge, { id, runtime }: Session): Warning[] {
  if (!runtime.hooks.forgetsPackets || forge.lineages().into(id)?.to.bytes !== 0) return []
  const message =
    `${runtime.label} did not save the handoff that this session began from, so a resume lacks it. ` +
    `"forge reload ${shortId(id)} --no-handoff" brings it back.`
  return [{ code: 'handoff-forgotten', message }]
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
      ...leftBehind(forge, session),
      ...forgotten(forge, session),
      ...folderWarnings(forge, session),
      ...forge.warnings,
    ],
  }))
}
