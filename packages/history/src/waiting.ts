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
  path: string
  /** When the handoff was written. */
  at: string
  /** The runtime's process that has the session open, or had it last. */
  processId: string | undefined
  /** When that process ended the session. */
  endedAt?: string
}

function folderOf(home: string, project: string): string {
  return join(home, 'waiting', projectHash(project))
}

function pathOf(home: string, { project, sessionId }: Pick<Waiting, 'project' | 'sessionId'>): string {
  return join(folderOf(home, project), `${encodeURIComponent(sessionId)}.json`)
}

export function addWaiting(home: string, waiting: Waiting): void {
  writeRecord(pathOf(home, waiting), waiting)
}

export function removeWaiting(home: string, waiting: Pick<Waiting, 'project' | 'sessionId'>): void {
  rmSync(pathOf(home, waiting), { force: true })
}

/** Newest first. */
export function waitingIn(home: string, project: string): Waiting[] {
  const folder = folderOf(home, project)
  const names = namesIn(folder).filter((name) => name.endsWith('.json'))
  const all = names.flatMap((name): Waiting[] => {
    const record = readRecord(join(folder, name)) ?? {}
    const [runtime, sessionId, path, at] = [record.runtime, record.sessionId, record.path, record.at].map(stringOf)
    if (projectKey(`${record.project}`) !== projectKey(project) || !runtime || !sessionId || !path || !at) return []
    const [processId, endedAt] = [record.processId, record.endedAt].map(stringOf)
    return [{ runtime, project, sessionId, path, at, processId, endedAt }]
  })
  return all.sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
}
