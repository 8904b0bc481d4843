import { existsSync } from 'node:fs'
import type { Reload } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { hasConversationAfter } from './describe.ts'
import type { Forge } from './forge.ts'
import { type SessionAt, withConversation, withSession } from './scan.ts'

/** Whether anyone has spoken in one of a reload's two sessions since that reload. */
export function hasContinued(runtime: Runtime, { path, bytes }: Reload['from']): boolean {
  return withConversation({ runtime, path }, (session) => hasConversationAfter(session, bytes)) === true
}

/** Whether a reload's session can be resumed. One that began from a handoff alone is empty until someone speaks. */
export function canResume(runtime: Runtime, { to }: Reload): boolean {
  return to.bytes > 0 ? existsSync(to.path) : hasContinued(runtime, to)
}

/** The reload that made a session's newest successor, if it has one. */
export function replacementOf(forge: Forge, runtime: Runtime, sessionId: string): Reload | undefined {
  const lineages = forge.lineages()
  const exists = (reload: Reload): boolean => canResume(runtime, reload)
  const made = lineages.into(sessionId)
  const newest = lineages.newestAfter(sessionId, exists)
  if (newest || !made || !lineages.isSuperseded(made) || hasContinued(runtime, made.to)) return newest
  return lineages.newestAfter(made.from.id, exists)
}

export function newestFor(forge: Forge, file: SessionAt): SessionAt {
  const id = withSession(file, (session) => session.id)
  return { runtime: file.runtime, path: replacementOf(forge, file.runtime, id)?.to.path ?? file.path }
}
