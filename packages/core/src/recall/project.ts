import { forgeError, hasCode } from '@forge/messages'
import { Forge, ifReadable, isAmong, type Member, projectOf, type SessionRequest, scopeOf } from '@forge/sessions'
import { projectFolders, worktreeFolders } from '@forge/system'

function folderOfMember(forge: Forge, member: Member | undefined): string | undefined {
  const file = member && { runtime: member.runtime, path: member.file() ?? '' }
  const reload = member && forge.lineages().naming(member.id)
  return (
    ifReadable(file, (session) => projectOf(forge, session)) ??
    (reload && forge.lineages().projectOf(reload)) ??
    undefined
  )
}

/** The folders of a session's project, or with no session of the current folder's. */
export function projectFoldersOf(forge: Forge, member: Member | undefined): string[] {
  const folder = folderOfMember(forge, member) ?? forge.cwd
  return [...new Set([...projectFolders(folder), ...worktreeFolders(folder)])]
}

export interface AgentRequest extends SessionRequest {
  /** The scope that the agent asks for, and a session or a ref's session that it names. */
  scope?: string
  named?: string
}

/**
 * Throws if an agent asks for more than `recall.mcp_scope` allows. `session` is the agent's own, where that is known.
 * If neither it nor any session of the current folder is, the agent's project cannot be told, and it may name a lineage.
 */
export async function checkAgentsReach({ scope, named, ...request }: AgentRequest): Promise<void> {
  const forge = new Forge(request)
  const allowed = forge.config['recall.mcp_scope']
  if (allowed === 'all') return
  if (scope === 'all' || (scope === 'project' && allowed === 'lineage')) throw forgeError('out-of-scope', { allowed })
  if (!named) return
  const orNone = (error: unknown): undefined => {
    if (!hasCode(error, 'no-session', 'session-not-found')) throw error
  }
  const [own, other] = [await scopeOf(forge, request.session).catch(orNone), await scopeOf(forge, named).catch(orNone)]
  if (!own || !other || own.lineage === other.lineage) return
  const folders = projectFoldersOf(forge, request.session === undefined ? undefined : own.members.at(-1))
  const folder = folderOfMember(forge, other.members.at(-1))
  if (allowed === 'lineage' || !folder || !isAmong(folder, folders)) throw forgeError('out-of-scope', { allowed })
}
