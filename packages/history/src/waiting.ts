import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { namesIn, projectHash, projectKey, stringOf } from '@forge/system'
import { readRecord, writeRecord } from './small-record.ts'

/** A session with a handoff that a new session of its project may take. The journal says whether one has. */
export interface Waiting {
  runtime: string
  /** The project's real path. */
  project: string
  sessionId: string
  /** Where its file lay, as in the journal. */
  place: string
  /** When the handoff was written. */
  at: string
  /** The runtime's process that has the session open, or had it last. */
  processId: string | undefined
  /** When that process ended the session. */
  endedAt?: string
  /** Higher for a later handoff in the project, whatever the clock said. It is given when the record is added. */
  order?: number
}

function folderOf(home: string, project: string): string {
  return join(home, 'waiting', projectHash(project))
}

function pathOf(home: string, { project, sessionId }: Pick<Waiting, 'project' | 'sessionId'>): string {
  return join(folderOf(home, project), `${encodeURIComponent(sessionId)}.json`)
}

export function addWaiting(home: string, waiting: Waiting): void {
  const order = waiting.order ?? (waitingIn(home, waiting.project)[0]?.order ?? 0) + 1
  writeRecord(pathOf(home, waiting), { ...waiting, order })
}

export function removeWaiting(home: string, waiting: Pick<Waiting, 'project' | 'sessionId'>): void {
  rmSync(pathOf(home, waiting), { force: true })
}

function recordsIn(folder: string): Waiting[] {
  const names = namesIn(folder).filter((name) => name.endsWith('.json'))
  const all = names.flatMap((name): Waiting[] => {
    const record = readRecord(join(folder, name)) ?? {}
    const [runtime, project, sessionId, at] = [record.runtime, record.project, record.sessionId, record.at].map(
      stringOf,
    )
    // Format 1 has a `path`, and no `order`.
    const place = stringOf(record.place ?? record.path)
    if (!runtime || !project || !sessionId || !place || !at) return []
    const [processId, endedAt] = [record.processId, record.endedAt].map(stringOf)
    return [{ runtime, project, sessionId, place, at, processId, endedAt, order: Number(record.order) || 0 }]
  })
  return all.sort((a, b) => Number(b.order) - Number(a.order) || Date.parse(b.at) - Date.parse(a.at))
}

/** Newest first. */
export function waitingIn(home: string, project: string): Waiting[] {
  const isOurs = (waiting: Waiting): boolean => projectKey(waiting.project) === projectKey(project)
  return recordsIn(folderOf(home, project))
    .filter(isOurs)
    .map((waiting) => ({ ...waiting, project }))
}

export function waitingAnywhere(home: string): Waiting[] {
  return namesIn(join(home, 'waiting')).flatMap((name) => recordsIn(join(home, 'waiting', name)))
}
