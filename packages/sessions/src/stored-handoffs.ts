import { anchorOf, type Handoff, sinceAnchor } from '@forge/handoff'
import { addWaiting, handoffNames, type Reload, readHandoff, type StoredHandoff, storeHandoff } from '@forge/history'
import { isForgeError, warning, warningOf } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { realPath, Writes } from '@forge/system'
import { folderOf, lineageOf } from './describe.ts'
import type { Forge } from './forge.ts'

const DAY_MS = 24 * 3600_000

export type NamedHandoff = StoredHandoff & { name: string }
export type AnchoredHandoff = NamedHandoff & { anchor: string }

/** One that is gone or damaged costs a warning, and nothing else. */
export function handoffNamed(forge: Forge, name: string | null): NamedHandoff | undefined {
  if (name === null) return undefined
  try {
    const handoff = readHandoff(forge.home, name)
    if (!handoff) forge.warn(warning('handoff-missing', { name }))
    return handoff && { ...handoff, name }
  } catch (error) {
    if (!isForgeError(error)) throw error
    forge.warn(warningOf(error))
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

/** Whether a later reload has given its session a successor, whether or not that took this handoff. */
export function isLeftBehind(forge: Forge, handoff: NamedHandoff): boolean {
  return forge
    .lineages()
    .from(handoff.session)
    .some((reload) => usesUp(reload, handoff))
}

/** Any reload of its session since it was written uses a handoff up. */
export function isUsed(forge: Forge, handoff: NamedHandoff): boolean {
  return (
    isLeftBehind(forge, handoff) ||
    forge
      .lineages()
      .within(handoff.session)
      .some((reload) => usesUp(reload, handoff))
  )
}

function usesUp(reload: Reload, handoff: NamedHandoff): boolean {
  return reload.handoff === handoff.name || reload.at >= handoff.at
}

/** The handoffs that a session's agent was given after it began, newest first: by a reload in place, or as an edit. */
function* givenIn(forge: Forge, sessionId: string): Generator<NamedHandoff, void> {
  const inPlace = new Set(
    forge
      .lineages()
      .within(sessionId)
      .map(({ handoff }) => handoff),
  )
  for (const handoff of ownHandoffs(forge, sessionId)) {
    const isCorrection = handoff.origin === 'edited' && (handoff.anchor === null || inPlace.size > 0)
    if (isCorrection || inPlace.has(handoff.name)) yield handoff
  }
}

/** The handoffs that have been in a session's context or in those before it, newest first. */
export function* earlierHandoffs(forge: Forge, session: Session): Generator<NamedHandoff, void> {
  const lineages = forge.lineages()
  // A runtime's fork is in no record, but its packet names the session that was reloaded.
  const previous = lineages.into(session.id) ? undefined : session.origin().descent?.previous
  const ids = new Set([session.id, ...(previous ? [lineages.from(previous).at(-1)?.to.id ?? previous] : [])])
  for (const id of ids) {
    yield* givenIn(forge, id)
    const reload = lineages.into(id)
    const taken = reload && handoffNamed(forge, reload.handoff)
    if (taken) yield taken
    if (reload) ids.add(reload.from.id)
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
  /**
   * False for a handoff that no other session may take: one for a reload in place, and a bot's, which would look free
   * between its turns.
   */
  isOffered?: boolean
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
    if (anchor !== null && by.isOffered !== false) {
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

export function currentHandoff(forge: Forge, session: Session): NamedHandoff | undefined {
  for (const handoff of ownHandoffs(forge, session.id)) return handoff
  for (const handoff of earlierHandoffs(forge, session)) return handoff
  return undefined
}
