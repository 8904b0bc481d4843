import { existsSync } from 'node:fs'
import type { Reload } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import type { Forge } from '../forge.ts'
import { hasConversationAfter } from './describe.ts'
import { withSession } from './scan.ts'

export function successorExists({ to }: Reload): boolean {
  return existsSync(to.path)
}

/** Whether anyone has spoken in one of a reload's two sessions since that reload. */
export function wentOn(runtime: Runtime, { path, bytes }: Reload['from']): boolean {
  return existsSync(path) && withSession({ runtime, path }, (session) => hasConversationAfter(session, bytes))
}

/** The reload that made the session which now stands for this one, if another does. */
export function replacementOf(forge: Forge, runtime: Runtime, sessionId: string): Reload | undefined {
  const lineages = forge.lineages()
  const made = lineages.into(sessionId)
  const newest = lineages.newestAfter(sessionId, successorExists)
  if (newest || !made || !lineages.isSuperseded(made) || wentOn(runtime, made.to)) return newest
  return lineages.newestAfter(made.from.id, successorExists)
}
