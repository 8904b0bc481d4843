import type { Warning } from '@forge/messages'
import { Forge } from '../context/forge.ts'
import type { SessionRequest } from '../context/request.ts'
import { dispatch } from '../control/dispatch.ts'
import { folderOf } from '../sessions/describe.ts'
import { usingSession } from '../sessions/find.ts'

/** Has the gate ask for a handoff when a running session's turn next ends, however full it is. */
export async function requestHandoff(
  request: SessionRequest = {},
): Promise<{ sessionId: string; warnings: Warning[] }> {
  const forge = new Forge(request)
  return usingSession(forge, request.session, async (session) => {
    const { runtime, id, path } = session
    const project = folderOf(forge, session)
    const { registered, byPlugin } = runtime.hooks.setup(project)
    await dispatch(forge, { runtime, project, session: { id, path } }, { kind: 'handoff-requested' })
    const message = 'No settings file has the hook, so nothing may ask. "forge install" adds it.'
    const unhooked = registered.length === 0 && !byPlugin ? [{ code: 'no-hook', message }] : []
    return { sessionId: session.id, warnings: [...unhooked, ...forge.warnings] }
  })
}
