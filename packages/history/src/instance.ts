import { rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { type JsonObject, livenessOf, processToken, statOf, systemCode, withLock } from '@forge/system'
import { readRecord, writeRecord } from './small-record.ts'

const BEAT_MS = 1000
const SILENT_MS = 15_000

/** The record of a program of which only one may run. */
export type Instance = JsonObject & { pid: number; startedAt: string }

export interface Claim {
  update(fields: JsonObject): void
  release(): void
}

function pathOf(home: string, name: string): string {
  return join(home, 'running', `${name}.json`)
}

/** Where its owner cannot be seen from here, a record counts only while the owner keeps updating the file's time. */
export function runningInstance(home: string, name: string): Instance | undefined {
  const touchedMs = statOf(pathOf(home, name))?.mtimeMs
  const record = touchedMs === undefined ? undefined : readRecord(pathOf(home, name))
  const liveness = record ? livenessOf(`${record.process ?? record.pid}`) : 'gone'
  const isTouched = Math.abs(Date.now() - Number(touchedMs)) < SILENT_MS
  return liveness === 'running' || (liveness === 'unknown' && isTouched) ? (record as Instance) : undefined
}

/** Removes the record. Its owner notices within a second, and exits. No signal could reach the wrong process. */
export function dismissInstance(home: string, name: string): void {
  rmSync(pathOf(home, name), { force: true })
}

/** Undefined when another runs. `onLost` is called if the record is removed, or taken over after a long sleep. */
export function claimInstance(home: string, name: string, onLost: () => void): Promise<Claim | undefined> {
  return withLock(home, `instance-${name}`, () => {
    if (runningInstance(home, name)) return undefined
    const path = pathOf(home, name)
    const own = { pid: process.pid, process: processToken(), startedAt: new Date().toISOString() }
    const isOwn = (): boolean =>
      [readRecord(path)].some((record) => record?.process === own.process && record.startedAt === own.startedAt)
    writeRecord(path, own)
    const beat = setInterval(() => {
      try {
        if (isOwn()) return utimesSync(path, new Date(), new Date())
      } catch (error) {
        if (!systemCode(error)) throw error
      }
      clearInterval(beat)
      onLost()
    }, BEAT_MS)
    return {
      update: (fields) => writeRecord(path, { ...own, ...fields }),
      release(): void {
        clearInterval(beat)
        if (isOwn()) dismissInstance(home, name)
      },
    }
  })
}
