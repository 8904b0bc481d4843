// Which session `forge continue` goes on with.
import type { Reload } from '@forge/history'
import { shortId, warning } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import {
  canResume,
  type Forge,
  type Found,
  hasSpokenSince,
  journalled,
  lineageOf,
  locateSession,
  noSessionHere,
  pathOf,
  projectConversations,
  replacementOf,
  type SessionAt,
  withSession,
} from '@forge/sessions'
import { projectFolders } from '@forge/system'
import { type DeletedSession, deletedSession } from './bring-back.ts'

type Resumable = SessionAt & { deleted?: DeletedSession }

/** One of a reload's sessions, from the runtime's folder or else from the archive. */
function resumable(forge: Forge, reload: Reload, end: 'from' | 'to'): Resumable | undefined {
  const runtime = forge.runtimeNamed(reload.runtime)
  const path = pathOf(forge, runtime, reload[end])
  if (path) return end === 'from' || canResume(forge, runtime, reload) ? { runtime, path } : undefined
  const deleted = deletedSession(forge, reload, reload[end].id)
  return deleted && hasSpokenSince(deleted, 0) ? { runtime, path: deleted.path, deleted } : undefined
}

function newestSuccessor(forge: Forge, runtime: Runtime, id: string): Resumable | undefined {
  const newest = replacementOf(forge, runtime, id, (reload) => resumable(forge, reload, 'to') !== undefined)
  return newest && resumable(forge, newest, 'to')
}

function newestOf(forge: Forge, file: SessionAt): Resumable {
  const id = withSession(file, (session) => session.id)
  return newestSuccessor(forge, file.runtime, id) ?? { runtime: file.runtime, path: file.path }
}

/** For a session that the runtime has deleted: a successor, else the session itself, else the nearest one before it. */
function nearestTo(forge: Forge, id: string): Resumable | undefined {
  const lineages = forge.lineages()
  const reload = lineages.naming(id)
  if (!reload) return undefined
  const own =
    newestSuccessor(forge, forge.runtimeNamed(reload.runtime), id) ??
    resumable(forge, reload, reload.to.id === id ? 'to' : 'from')
  if (own) return own
  const passed = new Set<Reload>()
  for (let made = lineages.into(id); made && !passed.has(made); made = lineages.into(made.from.id)) {
    passed.add(made)
    const source = resumable(forge, made, 'from')
    if (source)
      return forge.warn(warning('successor-gone', { session: shortId(id), source: shortId(made.from.id) })) ?? source
  }
  return undefined
}

/** The project's latest session that is in a lineage, so that a one-off run does not take its place. */
export function newestHere(forge: Forge): Resumable {
  const lineages = forge.lineages()
  let latest: Found | undefined
  for (const found of projectConversations(forge)) {
    latest ??= found
    if (lineages.journal.size === 0) break
    if (lineages.idOf(found.id) || withSession(found, (session) => lineageOf(forge, session) !== found.id))
      return newestOf(forge, found)
  }
  const last = lineages.latestIn(projectFolders(forge.cwd))
  const deleted =
    last && forge.runtimes.some(({ name }) => name === last.runtime) ? nearestTo(forge, last.to.id) : undefined
  if (deleted) return deleted
  if (!latest) throw noSessionHere(forge)
  return latest
}

export function newestNamed(forge: Forge, name: string): Resumable {
  try {
    return newestOf(forge, locateSession(forge, name))
  } catch (error) {
    const found = nearestTo(forge, journalled(forge, name, error).id)
    if (!found) throw error
    return found
  }
}
