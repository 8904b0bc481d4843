import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isRecord } from '@forge/transcript'
import { readRecord, writeRecord } from './small-record.ts'

const KEPT_MS = 90 * 24 * 3600_000

/** What the hook remembers about a session from one run to the next. */
export interface GateState {
  crossing?: {
    phase: 'due' | 'asked' | 'settled'
    requests: number
    attempt: { note?: string; summary?: string }
    tokens: number
    offset: number
  }
  /** The window that the runtime reported, where nothing else tells it. */
  reportedWindow?: number
  /** The parts of its packet that no hook has taken yet, and the process that took the last one. */
  delivery?: { parts: string[]; takenBy: number }
}

function pathOf(home: string, sessionId: string): string {
  return join(home, 'gate', `${encodeURIComponent(sessionId)}.json`)
}

function isCrossing(value: unknown): value is GateState['crossing'] {
  if (!isRecord(value) || !isRecord(value.attempt)) return false
  const hasNumbers = [value.requests, value.tokens, value.offset].every(Number.isFinite)
  return hasNumbers && ['due', 'asked', 'settled'].includes(`${value.phase}`)
}

function isDelivery(value: unknown): value is GateState['delivery'] {
  return isRecord(value) && Array.isArray(value.parts) && typeof value.takenBy === 'number'
}

export function readGateState(home: string, sessionId: string): GateState {
  const { crossing, reportedWindow, delivery } = readRecord(pathOf(home, sessionId)) ?? {}
  return {
    crossing: isCrossing(crossing) ? crossing : undefined,
    reportedWindow: typeof reportedWindow === 'number' ? reportedWindow : undefined,
    delivery: isDelivery(delivery) ? delivery : undefined,
  }
}

export function writeGateState(home: string, sessionId: string, state: GateState): void {
  writeRecord(pathOf(home, sessionId), state)
}

/** Forgets sessions that have been quiet for months. At worst, one of them is asked for a handoff again. */
export function pruneGateStates(home: string): void {
  const folder = join(home, 'gate')
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const modifiedMs = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - modifiedMs > KEPT_MS) rmSync(join(folder, name), { force: true })
  }
}
