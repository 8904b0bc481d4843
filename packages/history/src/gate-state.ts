import { existsSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isRecord, type JsonObject, stringOf } from '@forge/transcript'
import { readRecord, writeRecord } from './small-record.ts'

const KEPT_MS = 90 * 24 * 3600_000

/** What the hook and autopilot remember about a session from one run to the next. */
export interface GateState {
  crossing?: {
    phase: 'due' | 'asked' | 'settled'
    requests: number
    attempt: { note?: string; summary?: string }
    tokens: number
    offset: number
    regrowth?: number
  }
  /** When the last request was made, in milliseconds since 1970. */
  askedAt?: number
  /** The window that the runtime reported, where nothing else tells it. */
  reportedWindow?: number
  /** The parts of its packet that no hook has taken yet, and the process that took the last one. */
  delivery?: { parts: string[]; takenBy: number }
  /** What the mod has heard from the process that has the session open. It holds while that process runs. */
  client?: { processId: number; window?: number; compactsAt?: number }
  /** `noticed`: the agent was told to end this turn. `stopped`: it did, and has not been told to carry on. */
  interruption?: 'noticed' | 'stopped'
  autopilot?: {
    failures?: number
    /** The name of the handoff that it fetched, and whether a compaction followed that. */
    handoff?: string
    compacted?: boolean
    /** Another hook wanted the last turn to go on, so the agent has no say in whether it does. */
    isHeld?: boolean
    stop?: { at: string; reason: string }
  }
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

function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined
}

function clientOf({ processId, window, compactsAt }: JsonObject): GateState['client'] {
  return { processId: numberOf(processId) ?? 0, window: numberOf(window), compactsAt: numberOf(compactsAt) }
}

function autopilotOf({ failures, handoff, compacted, isHeld, stop }: JsonObject): GateState['autopilot'] {
  return {
    failures: numberOf(failures),
    handoff: stringOf(handoff),
    compacted: compacted === true,
    isHeld: isHeld === true,
    stop: isRecord(stop) ? { at: `${stop.at}`, reason: `${stop.reason}` } : undefined,
  }
}

export function readGateState(home: string, sessionId: string): GateState {
  const { crossing, askedAt, reportedWindow, delivery, client, interruption, autopilot } =
    readRecord(pathOf(home, sessionId)) ?? {}
  return {
    crossing: isCrossing(crossing) ? crossing : undefined,
    askedAt: numberOf(askedAt),
    reportedWindow: numberOf(reportedWindow),
    delivery: isDelivery(delivery) ? delivery : undefined,
    client: isRecord(client) ? clientOf(client) : undefined,
    interruption: interruption === 'noticed' || interruption === 'stopped' ? interruption : undefined,
    autopilot: isRecord(autopilot) ? autopilotOf(autopilot) : undefined,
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
