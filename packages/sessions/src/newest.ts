import type { RecordedSession, Reload } from '@forge/history'
import { shortId, type Warning, warning } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import { hasConversationAfter } from './describe.ts'
import type { Forge } from './forge.ts'
import { pathOf } from './places.ts'
import { type SessionAt, withConversation, withSession } from './scan.ts'

/** Whether anyone has spoken in a file since it was `bytes` long. */
export function hasSpokenSince(file: SessionAt | undefined, bytes: number): boolean {
  return file !== undefined && withConversation(file, (session) => hasConversationAfter(session, bytes)) === true
}

/** Whether anyone has spoken in one of a reload's two sessions since that reload. */
export function hasContinued(forge: Forge, runtime: Runtime, session: RecordedSession): boolean {
  const path = pathOf(forge, runtime, session)
  return hasSpokenSince(path === undefined ? undefined : { runtime, path }, session.bytes)
}

/** Whether a reload's session can be resumed. One that began from a handoff alone is empty until someone speaks. */
export function canResume(forge: Forge, runtime: Runtime, { to }: Reload): boolean {
  return to.bytes > 0 ? pathOf(forge, runtime, to) !== undefined : hasContinued(forge, runtime, to)
}

/** The reload that made a session's newest successor, among those that `exists` accepts. */
export function replacementOf(
  forge: Forge,
  runtime: Runtime,
  sessionId: string,
  exists: (reload: Reload) => boolean = (reload) => canResume(forge, runtime, reload),
): Reload | undefined {
  const lineages = forge.lineages()
  const made = lineages.into(sessionId)
  const newest = lineages.newestAfter(sessionId, exists)
  if (newest || !made || !lineages.isSuperseded(made) || hasContinued(forge, runtime, made.to)) return newest
  return lineages.newestAfter(made.from.id, exists)
}

/** The file of a session's newest successor, if it has one. */
export function successorFile(forge: Forge, runtime: Runtime, sessionId: string): SessionAt | undefined {
  const newest = replacementOf(forge, runtime, sessionId)
  const path = newest && pathOf(forge, runtime, newest.to)
  return path === undefined ? undefined : { runtime, path }
}

export function newestFor(forge: Forge, { runtime, path }: SessionAt): SessionAt {
  const id = withSession({ runtime, path }, (session) => session.id)
  return successorFile(forge, runtime, id) ?? { runtime, path }
}

/** Tells when a session's source has gone on after the reload, while the session itself has not. */
export function sourceGrewWarnings(forge: Forge, id: string, file: SessionAt): Warning[] {
  const made = forge.lineages().into(id)
  if (!made || hasSpokenSince(file, made.to.bytes) || !hasContinued(forge, file.runtime, made.from)) return []
  return [warning('source-grew/since', { session: shortId(made.from.id) })]
}
