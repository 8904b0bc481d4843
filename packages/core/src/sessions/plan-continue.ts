import { shortId, type Warning, warning, warningIf } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import {
  Forge,
  folderOf,
  folderWarnings,
  hasContinued,
  hasSpokenSince,
  type Resume,
  resumeOf,
  type SessionAt,
  type SessionRef,
  type SessionRequest,
  titleOf,
  withSession,
} from '@forge/sessions'
import { bringBack, type DeletedSession } from './bring-back.ts'
import { newestHere, newestNamed } from './resumable.ts'

export interface Continuation {
  runtime: string
  session: SessionRef
  title: string
  /** The runtime has deleted the session. `prepareContinue` puts it back from the archive, at `session.path`. */
  fromArchive: boolean
  resume: Resume
  resumeCommand: string
  warnings: Warning[]
}

function sourceGrewWarnings(forge: Forge, { id, runtime }: Session, file: SessionAt): Warning[] {
  const made = forge.lineages().into(id)
  if (!made || hasSpokenSince(file, made.to.bytes) || !hasContinued(forge, runtime, made.from)) return []
  return [warning('source-grew/since', { session: shortId(made.from.id) })]
}

function forgottenHandoffWarnings(forge: Forge, { id, runtime }: Session): Warning[] {
  if (!runtime.hooks.forgetsPackets || forge.lineages().into(id)?.to.bytes !== 0) return []
  return [warning('handoff-forgotten', { runtime: runtime.label, session: shortId(id) })]
}

function plan(forge: Forge, name: string | undefined): { continuation: Continuation; deleted?: DeletedSession } {
  const file = name === undefined ? newestHere(forge) : newestNamed(forge, name)
  const { runtime, deleted } = file
  const continuation = withSession(file, (session) => {
    const path = deleted ? runtime.pathFor(folderOf(forge, session), deleted.fileName) : session.path
    const target = { id: session.id, path }
    return {
      runtime: runtime.name,
      session: target,
      title: titleOf(session),
      fromArchive: deleted !== undefined,
      ...resumeOf(forge, session, target),
      warnings: [
        ...sourceGrewWarnings(forge, session, file),
        ...forgottenHandoffWarnings(forge, session),
        ...folderWarnings(forge, session),
        ...forge.warnings,
      ],
    }
  })
  return { continuation, deleted }
}

/** The newest session of a lineage, this project's unless one is named, and the command that resumes it. Writes nothing. */
export async function planContinue(request: SessionRequest = {}): Promise<Continuation> {
  const { continuation, deleted } = plan(new Forge(request), request.session)
  const notYet = warningIf(deleted, 'only-in-archive', { session: shortId(continuation.session.id) })
  return { ...continuation, warnings: [...notYet, ...continuation.warnings] }
}

/** The same, and puts the session back from the archive if the runtime has deleted it. */
export async function prepareContinue(request: SessionRequest = {}): Promise<Continuation> {
  const { continuation, deleted } = plan(new Forge(request), request.session)
  if (deleted) bringBack(deleted, continuation.resume.cwd)
  return continuation
}
