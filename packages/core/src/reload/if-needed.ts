import { readGateState } from '@forge/history'
import type { Session } from '@forge/runtimes'
import { isForgeError } from '@forge/transcript'
import { Forge } from '../forge.ts'
import { contextOf, limitsOf } from '../gauge.ts'
import { type Ask, obtainHandoff } from '../handoffs/obtain.ts'
import { hasLatestHandoff } from '../handoffs/stored.ts'
import { hasConversationAfter } from '../sessions/describe.ts'
import { locateNewest, usingSession } from '../sessions/find.ts'
import { withSession } from '../sessions/scan.ts'
import { reloadSession } from './reload.ts'
import { automaticOptionsOf, type ReloadRequest } from './request.ts'

export interface ReloadIfNeededRequest extends Omit<ReloadRequest, 'inject' | 'noHandoff' | 'force'> {
  session: string
  ask: Ask
}

function isDue(forge: Forge, session: Session): boolean {
  const { tokens } = contextOf(session)
  if (tokens < limitsOf(session, forge.config, readGateState(forge.home, session.id), tokens).gate.tokens) return false
  // A successor that starts too full would otherwise be reloaded again and again, with nothing said in between.
  return hasConversationAfter(session, forge.lineages().into(session.id)?.to.bytes ?? 0)
}

/**
 * For a bot to call between turns. Gives the id to resume: the same one below the gate point, and past it a successor,
 * made with a handoff that `ask` fetches. For an id that was already reloaded, it starts from the newest successor.
 */
export async function reloadIfNeeded(request: ReloadIfNeededRequest): Promise<string> {
  const forge = new Forge(request)
  const options = automaticOptionsOf(request, forge)
  const newest = locateNewest(forge, request.session)
  const { id, due, ready } = withSession(newest, (session) => {
    const due = isDue(forge, session)
    return { id: session.id, due, ready: due && hasLatestHandoff(forge, session) }
  })
  if (!due) return id
  if (!ready) await obtainHandoff(forge, newest, request.ask, { isBot: true })
  try {
    const report = await usingSession(forge, newest.path, (source) => reloadSession(forge, source, options, 'name'))
    return report.session.id
  } catch (error) {
    // Another copy of the bot got there first.
    if (isForgeError(error) && error.code === 'already-reloaded') return reloadIfNeeded(request)
    throw error
  }
}
