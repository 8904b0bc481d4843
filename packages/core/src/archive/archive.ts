import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { age, type ProcessContext, requested } from '@forge/config'
import { archiveFolder } from '@forge/history'
import type { Warning } from '@forge/messages'
import { say } from '@forge/messages'
import { Forge } from '@forge/sessions'
import { filesUnder } from '@forge/system'

const DAY_MS = 24 * 3600_000

export interface ArchiveRequest extends ProcessContext {
  /** Removes the sessions that were last written and reloaded longer ago than this: days, or such as `90d` or `1y`. */
  pruneOlderThan?: number | string
  dryRun?: boolean
}

interface Size {
  sessions: number
  bytes: number
  /** What only the archive holds. The rest are links to files that the runtime still has, and cost nothing. */
  ownBytes: number
}

export interface ArchiveReport {
  folder: string
  /** What is there after any pruning, largest first. */
  lineages: (Size & { id: string; cwd: string | null; lastAt: string })[]
  /** What was removed, or on a dry run would be. */
  pruned: Size
  warnings: Warning[]
}

interface Archived extends Size {
  paths: string[]
  lastMs: number
}

/** A session's file, any earlier file of that name, and the folder of its side files all begin with its id. */
function sessionsIn(forge: Forge, folder: string): Archived[] {
  const sessions = new Map<string, Archived>()
  for (const { name, bytes, modified } of filesUnder(folder)) {
    const [top = ''] = name.split(/[/\\]/)
    const id = top.replace(/\.jsonl(\.\d+)?$/, '')
    const reloadedMs = Date.parse(forge.lineages().from(id).at(-1)?.at ?? '') || 0
    const session = sessions.get(id) ?? { sessions: 1, bytes: 0, ownBytes: 0, paths: [], lastMs: reloadedMs }
    session.bytes += bytes
    session.ownBytes += statSync(join(folder, name)).nlink === 1 ? bytes : 0
    session.paths.push(join(folder, top))
    session.lastMs = Math.max(session.lastMs, modified.getTime())
    sessions.set(id, session)
  }
  return [...sessions.values()]
}

function sizeOf(all: Size[]): Size {
  const sum = (key: keyof Size): number => all.reduce((total, one) => total + one[key], 0)
  return { sessions: sum('sessions'), bytes: sum('bytes'), ownBytes: sum('ownBytes') }
}

/** The space that archived sessions take. Pruning leaves the runtime's own files, the journal and the handoffs. */
export async function archive(request: ArchiveRequest = {}): Promise<ArchiveReport> {
  const forge = new Forge(request)
  const days = requested(age, say('argument/age'), request.pruneOlderThan)
  const isOld = ({ lastMs }: Archived): boolean => days !== undefined && Date.now() - lastMs > days * DAY_MS
  const root = join(forge.home, 'archive')
  const entries = existsSync(root) ? readdirSync(root, { withFileTypes: true }) : []
  const pruned: Archived[] = []
  const lineages = entries.flatMap((entry) => {
    const folder = join(root, entry.name)
    const all = entry.isDirectory() ? sessionsIn(forge, folder) : []
    const [old, kept] = [all.filter(isOld), all.filter((session) => !isOld(session))]
    pruned.push(...old)
    if (!request.dryRun && old.length > 0) {
      for (const path of old.flatMap(({ paths }) => paths)) rmSync(path, { recursive: true, force: true })
      if (readdirSync(folder).length === 0) rmdirSync(folder)
    }
    const reload = forge.lineages().reloads.findLast(({ lineage }) => archiveFolder(forge.home, lineage) === folder)
    const lastAt = new Date(Math.max(0, ...kept.map(({ lastMs }) => lastMs))).toISOString()
    return kept.length > 0
      ? { id: reload?.lineage ?? entry.name, cwd: reload?.cwd ?? null, lastAt, ...sizeOf(kept) }
      : []
  })
  lineages.sort((a, b) => b.bytes - a.bytes)
  return { folder: root, lineages, pruned: sizeOf(pruned), warnings: forge.warnings }
}
