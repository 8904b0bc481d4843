import type { Warning } from '@forge/messages'
import { warningIf } from '@forge/messages'
import { Forge, folderOf, type SessionRequest, usingSession } from '@forge/sessions'
import { dispatch } from '../control/dispatch.ts'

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
    const unhooked = warningIf(registered.length === 0 && !byPlugin, 'no-hook')
    return { sessionId: session.id, warnings: [...unhooked, ...forge.warnings] }
  })
}
