import { dueAt } from '@forge/handoff'
import { writeGateState } from '@forge/history'
import type { Warning } from '@forge/transcript'
import { Forge } from '../forge.ts'
import { contextOf } from '../gauge.ts'
import type { SessionRequest } from '../request.ts'
import { folderOf } from '../sessions/describe.ts'
import { usingSession } from '../sessions/find.ts'
import { withGateState } from './lock.ts'

/** Has the gate ask for a handoff when a running session's turn next ends, however full it is. */
export async function requestHandoff(
  request: SessionRequest = {},
): Promise<{ sessionId: string; warnings: Warning[] }> {
  const forge = new Forge(request)
  return usingSession(forge, request.session, async (session) => {
    const { registered, byPlugin } = session.runtime.hooks.setup(folderOf(forge, session))
    const crossing = dueAt({ contextTokens: contextOf(session).tokens, offset: session.size })
    await withGateState(forge, session.id, (state) => writeGateState(forge.home, session.id, { ...state, crossing }))
    const message = 'No settings file has the hook, so nothing may ask. "forge install" adds it.'
    const unhooked = registered.length === 0 && !byPlugin ? [{ code: 'no-hook', message }] : []
    return { sessionId: session.id, warnings: [...unhooked, ...forge.warnings] }
  })
}
