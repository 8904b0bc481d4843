// Puts a tree of a runtime's files where the runtime looks for them: a backup's tree, or after a move its own.
import { basename, dirname, join, relative, sep } from 'node:path'
import { setImmediate as letTimersRun } from 'node:timers/promises'
import { ArchivedSession, agree } from '@forge/history'
import { warning } from '@forge/messages'
import type { Runtime, SessionFile } from '@forge/runtimes'
import type { Forge } from '@forge/sessions'
import { addTo, filesUnder, statOf, type TreeFile, Writes } from '@forge/system'

export interface SessionTree {
  runtime: Runtime
  root: string
  sessions: SessionFile[]
}

export interface Tally {
  added: number
  known: number
}

export type Placement = TreeFile & {
  from: string
  to: string
  project: string | undefined
  sessionId: string | undefined
}

export function treeAt(runtime: Runtime, root: string): SessionTree {
  return { runtime, root, sessions: runtime.listIn(root) }
}

/** Of the copies that earlier moves have left of a session, the one in the folder that it moved to last. */
function currentCopy(
  forge: Forge,
  { runtime, root }: Omit<SessionTree, 'sessions'>,
  id: string,
  copies: SessionFile[],
): string {
  const moves = [...forge.lineages().journal.latestFirst('move', id)]
  const isAt = (cwd: string, path: string): boolean =>
    relative(root, path) === relative(runtime.root, runtime.pathFor(cwd, basename(path)))
  return (moves.flatMap(({ cwd }) => copies.filter(({ path }) => isAt(cwd, path)))[0] ?? copies[0])?.path ?? ''
}

/** The archive's copy of a session where that goes further than the file at `path`, and else that file. */
function fullestOf(forge: Forge, id: string, path: string): string {
  const lineage = forge.lineages().idOf(id)
  const archived = lineage ? new ArchivedSession(forge.home, lineage, id) : undefined
  return (
    archived?.fullest([{ name: archived.mainName, path }]).findLast(({ name }) => name === archived.mainName)?.path ??
    path
  )
}

/** A moved session takes its side files along, and the other files of its project's folder, such as the agent's memory. */
export function placementsOf(forge: Forge, { runtime, root, sessions }: SessionTree): Placement[] {
  const projects = new Map<string, string | undefined>()
  const copies = new Map<string, SessionFile[]>()
  for (const session of sessions.toSorted((a, b) => a.modifiedMs - b.modifiedMs)) addTo(copies, session.id, session)
  for (const [id, all] of copies) {
    const project = forge.lineages().movedTo(id)
    for (const { path } of all) for (const own of [path, join(dirname(path), id)]) projects.set(own, project)
    if (project) projects.set(dirname(currentCopy(forge, { runtime, root }, id, all)), project)
  }
  const ids = new Map(sessions.map(({ id, path }) => [path, id]))
  const placements = filesUnder(root).map((file) => {
    const from = join(root, file.name)
    const [folder = '', owner = ''] = file.name.split(sep)
    const key = projects.has(join(root, folder, owner)) ? join(root, folder, owner) : join(root, folder)
    const project = projects.get(key)
    const to = project ? runtime.pathFor(project, relative(join(root, folder), from)) : join(runtime.root, file.name)
    return { ...file, from, to, project, sessionId: ids.get(from) }
  })
  // A session appears after its side files. Of two copies of one, the longer is the later.
  return placements.sort((a, b) => Number(Boolean(a.sessionId)) - Number(Boolean(b.sessionId)) || b.bytes - a.bytes)
}

/** A file that is there already stays as it is, since Forge never writes into a runtime's session. */
export async function place(forge: Forge, placements: Placement[]): Promise<Tally> {
  const tally = { added: 0, known: 0 }
  const writes = new Writes()
  for (const { from, to, bytes, modified, sessionId } of placements) {
    const existing = statOf(to)
    tally[existing ? 'known' : 'added']++
    if (existing && sessionId && (existing.size < bytes || !agree(from, to, Number.POSITIVE_INFINITY)))
      forge.warn(warning('session-differs', { path: to, other: from }))
    if (!existing) {
      const fullest = sessionId ? fullestOf(forge, sessionId, from) : from
      writes.copy(fullest, to, statOf(fullest)?.mtime ?? modified)
    }
    await letTimersRun()
  }
  return tally
}
