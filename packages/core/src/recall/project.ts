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
 * Throws if an agent asks for more than `recall.mcp_scope` allows, and else gives the agent's own session. That is
 * `session`, or the current folder's latest. With neither, the whole id that its packet gives is taken for it.
 */
export async function checkAgentsReach({ scope, named, ...request }: AgentRequest): Promise<string | undefined> {
  const forge = new Forge(request)
  const allowed = forge.config['recall.mcp_scope']
  if (allowed === 'all') return request.session
  if (scope === 'all' || (scope === 'project' && allowed === 'lineage')) throw forgeError('out-of-scope', { allowed })
  const own = await scopeOf(forge, request.session).catch((error) => {
    // That error lists other projects' sessions.
    if (!hasCode(error, 'no-session')) throw error
  })
  if (!own && !(named && forge.lineages().naming(named))) throw forgeError('no-session/agent')
  if (!own) return named
  const other = named ? await scopeOf(forge, named) : own
  if (own.lineage === other.lineage) return request.session
  const folders = projectFoldersOf(forge, request.session === undefined ? undefined : own.members.at(-1))
  const folder = folderOfMember(forge, other.members.at(-1))
  if (allowed === 'lineage' || !folder || !isAmong(folder, folders)) throw forgeError('out-of-scope', { allowed })
  return request.session
}
