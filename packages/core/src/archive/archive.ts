import { join } from 'node:path'
import { age, type ProcessContext, requested } from '@forge/config'
import {
  type ArchivedSession,
  appendToJournal,
  archivedSessions,
  isArchiveUnfinished,
  removeFromArchive,
} from '@forge/history'
import { say, type Warning } from '@forge/messages'
import { Forge } from '@forge/sessions'
import { addTo, statOf } from '@forge/system'

import { pruneIndex } from '../recall/build-index.ts'

const DAY_MS = 24 * 3600_000

export interface ArchiveRequest extends ProcessContext {
  /** Removes the sessions that were last written and reloaded longer ago than this: days, or such as `90d` or `1y`. */
  pruneOlderThan?: number | string
  dryRun?: boolean
}

interface Size {
  sessions: number
  bytes: number
  /** What Forge has a copy of its own of. The rest is pending: still a link to a file of the runtime's. */
  ownBytes: number
}

export interface ArchiveReport {
  folder: string
  /** What is there after any pruning, largest first. */
  lineages: (Size & { id: string; cwd: string | null; lastAt: string })[]
  /** What is still to be copied, which `syncArchive` does. */
  pending: { sessions: number; bytes: number }
  /** What was removed, or on a dry run would be. */
  pruned: Size
  warnings: Warning[]
}

interface Measured extends Size {
  archived: ArchivedSession
  lastMs: number
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, one) => total + one, 0)
}

/** Until the archive is finished, a file with a second link is one of format 1, which the runtime shares. */
function measured(forge: Forge, archived: ArchivedSession, mayHaveLinks: boolean): Measured {
  const own = archived.read().versions.flatMap((version) => statOf(archived.pathOf(version)) ?? [])
  const all = archived.pending().length > 0 ? archived.fullest().flatMap(({ path }) => statOf(path) ?? []) : own
  const reloadedMs = Date.parse(forge.lineages().from(archived.id).at(-1)?.at ?? '') || 0
  return {
    archived,
    sessions: Math.min(all.length, 1),
    bytes: sum(all.map(({ size }) => size)),
    ownBytes: sum(own.map(({ size, nlink }) => (mayHaveLinks && nlink > 1 ? 0 : size))),
    lastMs: all.reduce((last, { mtimeMs }) => Math.max(last, mtimeMs), reloadedMs),
  }
}

function sizeOf(all: Size[]): Size {
  const total = (key: keyof Size): number => sum(all.map((one) => one[key]))
  return { sessions: total('sessions'), bytes: total('bytes'), ownBytes: total('ownBytes') }
}

function byLineage(forge: Forge, sessions: Measured[]): ArchiveReport['lineages'] {
  const groups = new Map<string, Measured[]>()
  for (const session of sessions) addTo(groups, session.archived.lineage, session)
  const lineages = [...groups].map(([id, group]) => {
    const last = forge.lineages().journal.latest('lineage', id)
    const lastAt = new Date(group.reduce((latest, { lastMs }) => Math.max(latest, lastMs), 0)).toISOString()
    return { id, cwd: last ? forge.lineages().projectOf(last) : null, lastAt, ...sizeOf(group) }
  })
  return lineages.sort((a, b) => b.bytes - a.bytes)
}

/** The space that archived sessions take. Pruning leaves the runtime's own files, the journal and the handoffs. */
export async function archive(request: ArchiveRequest = {}): Promise<ArchiveReport> {
  const forge = new Forge(request)
  const days = requested(age, say('argument/age'), request.pruneOlderThan)
  const isOld = ({ lastMs }: Measured): boolean => days !== undefined && Date.now() - lastMs > days * DAY_MS
  const mayHaveLinks = isArchiveUnfinished(forge.home)
  const all = archivedSessions(forge.home)
    .flatMap((archived) => forge.skipping(() => measured(forge, archived, mayHaveLinks)) ?? [])
    .filter(({ sessions }) => sessions > 0)
  const [old, kept] = [all.filter(isOld), all.filter((session) => !isOld(session))]
  if (!request.dryRun && days !== undefined) {
    const at = new Date().toISOString()
    if (old.length > 0)
      await appendToJournal(
        forge.home,
        old.map(({ archived }) => ({ kind: 'pruning', at, session: archived.id })),
      )
    for (const { archived } of old) await removeFromArchive(archived)
    pruneIndex(forge)
  }
  const pending = sizeOf(kept.filter(({ bytes, ownBytes }) => bytes > ownBytes))
  return {
    folder: join(forge.home, 'archive'),
    lineages: byLineage(forge, kept),
    pending: { sessions: pending.sessions, bytes: pending.bytes - pending.ownBytes },
    pruned: sizeOf(old),
    warnings: forge.warnings,
  }
}
