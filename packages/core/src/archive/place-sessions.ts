// Puts a tree of a runtime's files where the runtime looks for them: a backup's tree, or after a move its own.
import { dirname, join, relative, sep } from 'node:path'
import { setImmediate as letTimersRun } from 'node:timers/promises'
import { agree } from '@forge/history'
import { warning } from '@forge/messages'
import type { Runtime, SessionFile } from '@forge/runtimes'
import type { Forge } from '@forge/sessions'
import { filesUnder, statOf, type TreeFile, Writes } from '@forge/system'

export interface SessionTree {
  runtime: Runtime
  root: string
  sessions: SessionFile[]
}

export interface Tally {
  added: number
  known: number
}

export type Placement = TreeFile & { from: string; to: string; isSession: boolean }

export function treeAt(runtime: Runtime, root: string): SessionTree {
  return { runtime, root, sessions: runtime.listIn(root) }
}

/** A moved session takes its side files along, and the other files of its project's folder, such as the agent's memory. */
export function placementsOf(forge: Forge, { runtime, root, sessions }: SessionTree): Placement[] {
  const projects = new Map<string, string | undefined>()
  for (const { id, path } of sessions.toSorted((a, b) => a.modifiedMs - b.modifiedMs)) {
    const project = forge.lineages().movedTo(id)
    for (const own of [path, join(dirname(path), id)]) projects.set(own, project)
    if (project) projects.set(dirname(path), project)
  }
  const sessionPaths = new Set(sessions.map(({ path }) => path))
  const placements = filesUnder(root).map((file) => {
    const from = join(root, file.name)
    const [folder = '', owner = ''] = file.name.split(sep)
    const key = projects.has(join(root, folder, owner)) ? join(root, folder, owner) : join(root, folder)
    const project = projects.get(key)
    const to = project ? runtime.pathFor(project, relative(join(root, folder), from)) : join(runtime.root, file.name)
    return { ...file, from, to, isSession: sessionPaths.has(from) }
  })
  // A session appears after its side files. Of two copies of a file, the longer one is the later.
  return placements.sort((a, b) => Number(a.isSession) - Number(b.isSession) || b.bytes - a.bytes)
}

/** A file that is there already stays as it is, since Forge never writes into a runtime's session. */
export async function place(forge: Forge, placements: Placement[]): Promise<Tally> {
  const tally = { added: 0, known: 0 }
  const writes = new Writes()
  for (const { from, to, bytes, modified, isSession } of placements) {
    const existing = statOf(to)
    tally[existing ? 'known' : 'added']++
    if (existing && isSession && (existing.size < bytes || !agree(from, to, Number.POSITIVE_INFINITY)))
      forge.warn(warning('session-differs', { path: to, other: from }))
    if (!existing) writes.copy(from, to, modified)
    await letTimersRun()
  }
  return tally
}
