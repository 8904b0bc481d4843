import { anchorOf, type Handoff, sinceAnchor } from '@forge/handoff'
import {
  addWaiting,
  handoffNames,
  type RecordedReload,
  readHandoff,
  type StoredHandoff,
  storeHandoff,
} from '@forge/history'
import { isForgeError, warning, warningOf } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { allOrNothing, realPath } from '@forge/system'
import { lineageOf } from './describe.ts'
import type { Forge } from './forge.ts'
import { folderOf, placeOf } from './places.ts'

const DAY_MS = 24 * 3600_000

export type NamedHandoff = StoredHandoff & { name: string }
export type AnchoredHandoff = NamedHandoff & { anchor: string }

/** Reads a stored handoff. If it is gone or damaged, that is a warning, and there is no result. */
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

/** Whether a handoff exists and nothing has been said since, so that another need not be paid for. */
export function hasLatestHandoff(forge: Forge, session: Session): boolean {
  const handoff = usableHandoff(forge, session.id)
  return handoff !== undefined && sinceAnchor(session.segmentsFromEnd(), handoff.anchor)?.isLatest === true
}

/** A handoff is used up by the reload that took it, and by any other that came after it was written. */
export function isUsedBy(reload: RecordedReload | undefined, { name, at }: NamedHandoff): boolean {
  if (!reload) return false
  return (
    reload.handoff === name || (reload.newestHandoff === undefined ? reload.at >= at : reload.newestHandoff >= name)
  )
}

/** Whether the handoff's session has been given a successor since. */
export function isLeftBehind(forge: Forge, handoff: NamedHandoff): boolean {
  return forge
    .lineages()
    .from(handoff.session)
    .some((reload) => isUsedBy(reload, handoff))
}

/** Whether the handoff's session has been reloaded since, in place or not. */
export function isUsed(forge: Forge, handoff: NamedHandoff): boolean {
  return isLeftBehind(forge, handoff) || isUsedBy(forge.lineages().lastWithin(handoff.session), handoff)
}

/** The handoffs that a session's agent was given after it began, newest first: by a reload in place, or as an edit. */
function* givenIn(forge: Forge, sessionId: string): Generator<NamedHandoff, void> {
  const { journal } = forge.lineages()
  const hasReloaded = journal.count('within', sessionId) > 0
  for (const handoff of ownHandoffs(forge, sessionId)) {
    const isCorrection = handoff.origin === 'edited' && (handoff.anchor === null || hasReloaded)
    if (isCorrection || journal.latest('took', handoff.name)) yield handoff
  }
}

/**
 * The handoffs that have been in a session's context or in those before it, newest first. They end with the latest
 * summary where a record names that, so that a long lineage is not walked.
 */
export function* earlierHandoffs(forge: Forge, session: Session): Generator<NamedHandoff, void> {
  const lineages = forge.lineages()
  // A runtime's fork is in no record, but its packet names the session that was reloaded.
  const previous = lineages.into(session.id) ? undefined : session.origin().descent?.previous
  const ids = new Set([session.id, ...(previous ? [lineages.from(previous).at(-1)?.to.id ?? previous] : [])])
  for (const id of ids) {
    yield* givenIn(forge, id)
    const reload = lineages.into(id)
    let isWhole = reload?.inherited !== undefined
    for (const name of [reload?.handoff ?? [], reload?.inherited ?? []].flat()) {
      const handoff = handoffNamed(forge, name)
      if (handoff) yield handoff
      else isWhole = false
    }
    if (reload && !isWhole) ids.add(reload.from.id)
  }
}

/** The latest note and the latest summary that came with a session's packet, and the names of their handoffs. */
export function inheritedHandoff(forge: Forge, session: Session): Partial<Handoff> & { names: string[] } {
  let latest: NamedHandoff | undefined
  for (const handoff of earlierHandoffs(forge, session)) {
    latest ??= handoff
    if (handoff.summary)
      return { note: latest.note, summary: handoff.summary, names: [...new Set([latest.name, handoff.name])] }
  }
  return { note: latest?.note, names: latest ? [latest.name] : [] }
}

export interface Authorship {
  origin: 'gate' | 'asked' | 'edited'
  /** The row that it was written after: by default the last. With null, only its summary is ever used. */
  anchor?: string | null
  /** The hook's project and client process, when the hook stores the handoff. */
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
  return allOrNothing((writes) => {
    const name = storeHandoff(forge.home, stored, writes)
    if (anchor !== null && by.isOffered !== false) {
      const project = realPath(occasion?.project ?? folderOf(forge, session))
      const { runtime, id: sessionId, path } = session
      addWaiting(forge.home, {
        runtime: runtime.name,
        project,
        sessionId,
        place: placeOf(runtime, path),
        at,
        processId: occasion?.processId,
      })
    }
    return { ...stored, name }
  })
}

export function currentHandoff(forge: Forge, session: Session): NamedHandoff | undefined {
  for (const handoff of ownHandoffs(forge, session.id)) return handoff
  for (const handoff of earlierHandoffs(forge, session)) return handoff
  return undefined
}
