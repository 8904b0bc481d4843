import { anchorOf, type Handoff, sinceAnchor } from '@forge/handoff'
import {
  addWaiting,
  handoffNames,
  type Reload,
  readHandoff,
  type StoredHandoff,
  storeHandoff,
  Writes,
} from '@forge/history'
import type { Session } from '@forge/runtimes'
import { isForgeError } from '@forge/transcript'
import type { Forge } from '../forge.ts'
import { realPath } from '../paths.ts'
import { folderOf, lineageOf } from '../sessions/describe.ts'

const DAY_MS = 24 * 3600_000

export type NamedHandoff = StoredHandoff & { name: string }
export type AnchoredHandoff = NamedHandoff & { anchor: string }

/** One that is gone or damaged costs a warning, and nothing else. */
export function handoffNamed(forge: Forge, name: string | null): NamedHandoff | undefined {
  if (name === null) return undefined
  try {
    const handoff = readHandoff(forge.home, name)
    if (!handoff) forge.warnings.push({ code: 'handoff-missing', message: `The stored handoff ${name} is gone.` })
    return handoff && { ...handoff, name }
  } catch (error) {
    if (!isForgeError(error)) throw error
    forge.warnings.push({ code: error.code, message: error.message })
    return undefined
  }
}

/** The handoffs written in a session, newest first. Each is read when it is reached. */
export function* ownHandoffs(forge: Forge, sessionId: string): Generator<NamedHandoff, void> {
  for (const name of handoffNames(forge.home, sessionId).reverse()) {
    const handoff = handoffNamed(forge, name)
    if (handoff) yield handoff
  }
}

function hasExpired(forge: Forge, at: string): boolean {
  const days = forge.config['handoff.expires_days']
  return days > 0 && Date.now() - Date.parse(at) > days * DAY_MS
}

/** The handoff that a reload of a session would take. */
export function usableHandoff(forge: Forge, sessionId: string): AnchoredHandoff | undefined {
  for (const { anchor, ...handoff } of ownHandoffs(forge, sessionId)) {
    if (anchor !== null) return hasExpired(forge, handoff.at) ? undefined : { ...handoff, anchor }
  }
  return undefined
}

/** Nothing has been said since it was written, so nobody need pay for another. */
export function hasLatestHandoff(forge: Forge, session: Session): boolean {
  const handoff = usableHandoff(forge, session.id)
  return handoff !== undefined && sinceAnchor(session.segmentsFromEnd(), handoff.anchor)?.isLatest === true
}

/** Any reload of its session since it was written uses a handoff up, whether or not it took that one. */
export function isUsed(forge: Forge, handoff: NamedHandoff): boolean {
  return forge
    .lineages()
    .from(handoff.session)
    .some((reload) => reload.handoff === handoff.name || reload.at >= handoff.at)
}

function editsIn(forge: Forge, sessionId: string): NamedHandoff[] {
  return [...ownHandoffs(forge, sessionId)].filter(({ origin, anchor }) => origin === 'edited' && anchor === null)
}

/**
 * The handoffs that led to a session, newest first, each behind any later edits of it. A runtime's fork finds them
 * through its packet.
 */
export function* earlierHandoffs(forge: Forge, session: Session): Generator<NamedHandoff, void> {
  const lineages = forge.lineages()
  const seen = new Set<Reload>()
  let reload = lineages.into(session.id) ?? lineages.from(session.origin().descent?.previous ?? '').at(-1)
  for (; reload && !seen.has(reload); reload = lineages.into(reload.from.id)) {
    seen.add(reload)
    yield* editsIn(forge, reload.to.id)
    const taken = handoffNamed(forge, reload.handoff)
    if (taken) yield taken
  }
}

/** The latest note and the latest summary that came with a session's packet. */
export function inheritedHandoff(forge: Forge, session: Session): Partial<Handoff> {
  let note: string | undefined
  for (const handoff of earlierHandoffs(forge, session)) {
    note ??= handoff.note
    if (handoff.summary) return { note, summary: handoff.summary }
  }
  return { note }
}

export interface Authorship {
  origin: 'gate' | 'asked' | 'edited'
  /** Left out: the session's last row. Null: it only passes its summary on. */
  anchor?: string | null
  /** Where the hook runs, when it is the hook that stores it. */
  occasion?: { project: string; processId: string | undefined }
  /** A bot is not live between its turns, so its handoff would look free for anyone's next session to take. */
  isBot?: boolean
}

/** Stores a new version, and offers it to the project's next session. */
export function saveHandoff(forge: Forge, session: Session, handoff: Handoff, by: Authorship): NamedHandoff {
  const { anchor = anchorOf(session.segmentsFromEnd()) ?? null, origin, occasion } = by
  const at = new Date().toISOString()
  const { note, summary } = handoff
  const stored = { note, summary, at, session: session.id, lineage: lineageOf(forge, session), origin, anchor }
  const writes = new Writes()
  try {
    const name = storeHandoff(forge.home, stored, writes)
    if (anchor !== null && !by.isBot) {
      const project = realPath(occasion?.project ?? folderOf(forge, session))
      const { runtime, id: sessionId, path } = session
      addWaiting(forge.home, { runtime: runtime.name, project, sessionId, path, at, processId: occasion?.processId })
    }
    return { ...stored, name }
  } catch (error) {
    writes.undo()
    throw error
  }
}
