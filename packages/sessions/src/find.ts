import { existsSync } from 'node:fs'
import { anyOf, excerpt, ForgeError, forgeError, isForgeError, shortId } from '@forge/messages'
import type { Runtime, Session } from '@forge/runtimes'
import { projectFolders, resolvePath, statOf } from '@forge/system'
import { lineageOf, titleOf } from './describe.ts'
import type { Forge } from './forge.ts'
import { hasSpokenSince, newestFor, successorFile } from './newest.ts'
import { isOldCopy, projectOf } from './places.ts'
import {
  allConversations,
  type Found,
  firstOf,
  projectConversations,
  type SessionAt,
  whileOpen,
  withSession,
} from './scan.ts'

/** How a session was chosen: it was named, the caller runs in it, or it is this project's latest. */
export type ChosenBy = 'name' | 'current' | 'latest'

export type Located = SessionAt & { chosenBy: ChosenBy }

const OFFERED = 5

function byPath(forge: Forge, path: string): Located {
  const stats = statOf(path)
  if (!stats?.isFile()) throw forgeError('session-not-found/path', { path, exists: stats })
  return { runtime: forge.runtimeAt(path), path, chosenBy: 'name' }
}

/** The session whose id begins with `prefix`. If it has two copies, the one that was written last. */
function byPrefix(forge: Forge, prefix: string): Found | undefined {
  const matches = forge.runtimes
    .flatMap((runtime) => runtime.find(prefix.toLowerCase()).map((file) => ({ ...file, runtime })))
    .filter((found, _, all) => all.length === 1 || !isOldCopy(forge, found))
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
  const exact = matches.find(({ id }) => id.toLowerCase() === prefix.toLowerCase())
  const ids = [...new Set(matches.map(({ id }) => id))]
  if (exact || ids.length <= 1) return exact ?? matches[0]
  const shown = ids.slice(0, OFFERED).map((id) => `\n  ${id}`)
  throw forgeError('ambiguous-session', { count: ids.length, prefix, ids: shown.join('') })
}

function byName(forge: Forge, name: string): Located {
  if (name === '') throw forgeError('bad-argument/empty-session')
  if (/[/\\]|\.jsonl$/i.test(name)) return byPath(forge, resolvePath(name, forge))
  const found = byPrefix(forge, name)
  if (found) return { ...found, chosenBy: 'name' }
  if (existsSync(resolvePath(name, forge))) return byPath(forge, resolvePath(name, forge))
  const [only, other] = forge.runtimes
  throw forgeError('session-not-found', { runtime: !other && only?.label, name })
}

export function noSessionHere(forge: Forge): ForgeError {
  const elsewhere = firstOf(allConversations(forge), OFFERED).map((found) =>
    withSession(
      found,
      (session) => `\n  ${shortId(session.id)}  ${excerpt(titleOf(session), 40)}  ${projectOf(forge, session) ?? ''}`,
    ),
  )
  return forgeError('no-session', {
    folder: forge.cwd,
    elsewhere: elsewhere.join(''),
    roots: anyOf(forge.runtimes.map(({ root }) => root)),
  })
}

/** A runtime touches a session on exit, which can make a source look newer than the successor that replaced it. */
function selfOrSuccessor(forge: Forge, found: Found): SessionAt {
  const last = forge.lineages().from(found.id).at(-1)
  if (last && hasSpokenSince(found, last.from.bytes)) return found
  return newestFor(forge, found)
}

export function locateSession(forge: Forge, name: string | undefined): Located {
  if (name !== undefined) return byName(forge, name.trim())
  for (const runtime of forge.runtimes) {
    const id = runtime.currentId()
    const current = id === undefined ? undefined : byPrefix(forge, id)
    if (current) return { ...current, chosenBy: 'current' }
  }
  for (const found of projectConversations(forge)) return { ...selfOrSuccessor(forge, found), chosenBy: 'latest' }
  throw noSessionHere(forge)
}

/** Finds a session, and keeps it open for as long as `use` takes. */
export async function usingSession<T>(
  forge: Forge,
  name: string | undefined,
  use: (session: Session, chosenBy: ChosenBy) => T | Promise<T>,
): Promise<T> {
  const located = locateSession(forge, name)
  return whileOpen(located, (session) => use(session, located.chosenBy))
}

/** For a session whose file was not found: its entry in the journal. With no such entry, `error` is thrown. */
export function journalled(forge: Forge, name: string | undefined, error: unknown): { id: string; runtime: Runtime } {
  if (!isForgeError(error) || error.code !== (name === undefined ? 'no-session' : 'session-not-found')) throw error
  if (name === undefined) {
    const last = forge.lineages().latestIn(projectFolders(forge.cwd))
    if (!last) throw error
    return { id: last.to.id, runtime: forge.runtimeNamed(last.runtime) }
  }
  const named = forge.lineages().naming(name.trim())
  if (named) return { id: name.trim(), runtime: forge.runtimeNamed(named.runtime) }
  const reloads = [...forge.lineages().all().values()].flat()
  const known = reloads.flatMap(({ from, to, runtime }) => [from, to].map(({ id }) => ({ id, runtime })))
  const [match, ...others] = known.filter(({ id }) => id.toLowerCase().startsWith(name.trim().toLowerCase()))
  if (!match || others.some(({ id }) => id !== match.id))
    throw forge.warnings.length === 0
      ? error
      : new ForgeError(error.code, [error, ...forge.warnings].map(({ message }) => message).join(' '))
  return { id: match.id, runtime: forge.runtimeNamed(match.runtime) }
}

/** A session's newest successor, or the session itself if it has none. */
export function locateNewest(forge: Forge, name: string | undefined): SessionAt {
  try {
    return newestFor(forge, locateSession(forge, name))
  } catch (error) {
    const { id, runtime } = journalled(forge, name, error)
    const newest = successorFile(forge, runtime, id)
    if (!newest) throw error
    return newest
  }
}

/** A session's lineage, which outlives its file. */
export async function findLineage(
  forge: Forge,
  name: string | undefined,
): Promise<{ sessionId: string; chosenBy: ChosenBy; lineage: string }> {
  try {
    return await usingSession(forge, name, (session, chosenBy) => ({
      sessionId: session.id,
      chosenBy,
      lineage: lineageOf(forge, session),
    }))
  } catch (error) {
    const { id } = journalled(forge, name, error)
    return { sessionId: id, chosenBy: name === undefined ? 'latest' : 'name', lineage: forge.lineages().idOf(id) ?? id }
  }
}
