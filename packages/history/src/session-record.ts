import { join } from 'node:path'
import { restoreState, type State } from '@forge/control'
import { isRecord, type JsonObject, removeOlderThan, stringOf, withLock } from '@forge/system'
import { readRecord, writeRecord } from './small-record.ts'

const KEPT_DAYS = 90

/** What Forge remembers about a session from one run to the next. */
export interface SessionRecord {
  /** Written only with what the reducer gives. */
  control: State
  /** The token of the process that owns the session in `control`. */
  ownerProcess?: string
  /** The window that the runtime reported, where nothing else tells it. */
  reportedWindow?: number
  /** The parts of its packet that no hook has taken yet, and the process that took the last one. */
  delivery?: { parts: string[]; takenBy: number }
  /** What the mod has heard from the process that has the session open. It holds while that process runs. */
  client?: { processId: number; window?: number; compactsAt?: number; model?: string; canReloadInPlace?: boolean }
  /** What the session's process was started with, in the runtime's own terms. A successor inherits it. */
  launch?: JsonObject
  /** What a context overflow has shown a model to hold. A successor inherits it. */
  overflow?: { model: string; tokens: number; basis: 'stated' | 'estimated' | 'compaction' }
  /** The names of an edited handoff that the agent has not been given yet, and of the version that it knows. */
  correction?: { edited: string; known: string | undefined }
  /** The number of reloads after the latest one in place, so that the status line need not read the journal. */
  reloads?: number
  /** The size of the session's file when the hook last archived it, and when that was. */
  archived?: { bytes: number; atMs: number }
  /** The refs of the passages that `recall.auto` has given the agent since its last reload. */
  recalled?: string[]
}

function pathOf(home: string, sessionId: string): string {
  return join(home, 'gate', `${encodeURIComponent(sessionId)}.json`)
}

function isDelivery(value: unknown): value is SessionRecord['delivery'] {
  return isRecord(value) && Array.isArray(value.parts) && typeof value.takenBy === 'number'
}

function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined
}

function clientOf({ processId, window, compactsAt, model, canReloadInPlace }: JsonObject): SessionRecord['client'] {
  return {
    processId: numberOf(processId) ?? 0,
    window: numberOf(window),
    compactsAt: numberOf(compactsAt),
    model: stringOf(model),
    canReloadInPlace: canReloadInPlace === true || undefined,
  }
}

function overflowOf({ model, tokens, basis }: JsonObject): SessionRecord['overflow'] {
  if (typeof model !== 'string' || typeof tokens !== 'number' || tokens <= 0) return undefined
  return { model, tokens, basis: basis === 'stated' || basis === 'compaction' ? basis : 'estimated' }
}

export function readSessionRecord(home: string, sessionId: string): SessionRecord {
  const stored = readRecord(pathOf(home, sessionId))
  const { ownerProcess, reportedWindow, delivery, client, correction, reloads, archived, recalled } = stored ?? {}
  return {
    control: restoreState(stored),
    ownerProcess: stringOf(ownerProcess),
    reportedWindow: numberOf(reportedWindow),
    delivery: isDelivery(delivery) ? delivery : undefined,
    client: isRecord(client) ? clientOf(client) : undefined,
    launch: isRecord(stored?.launch) ? stored.launch : undefined,
    overflow: isRecord(stored?.overflow) ? overflowOf(stored.overflow) : undefined,
    correction: isRecord(correction)
      ? { edited: `${correction.edited}`, known: stringOf(correction.known) }
      : undefined,
    reloads: numberOf(reloads),
    recalled: Array.isArray(recalled) ? recalled.map(String) : undefined,
    archived: isRecord(archived)
      ? { bytes: numberOf(archived.bytes) ?? 0, atMs: numberOf(archived.atMs) ?? 0 }
      : undefined,
  }
}

/** Call it under `withSessionLock`. A change that changes nothing writes nothing. */
export function updateSessionRecord(home: string, sessionId: string, change: Partial<SessionRecord>): void {
  const before = readSessionRecord(home, sessionId)
  const after = { ...before, ...change }
  if (JSON.stringify(after) !== JSON.stringify(before)) writeRecord(pathOf(home, sessionId), after)
}

/** Hooks run side by side, as after parallel tool calls, and each must see what the one before it did. */
export function withSessionLock<T>(home: string, sessionId: string, work: () => T | Promise<T>): Promise<T> {
  return withLock(home, `gate-${sessionId}`, work)
}

/** Forgets sessions that have been quiet for months. At worst, one of them is asked for a handoff again. */
export function pruneSessionRecords(home: string): void {
  removeOlderThan(join(home, 'gate'), KEPT_DAYS)
}
