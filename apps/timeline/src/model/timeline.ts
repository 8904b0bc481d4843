import type { SessionRequest } from '@forge/core'
import type { RecordedReload } from '@forge/history'
import { isForgeError, type Warning } from '@forge/messages'
import { Forge, findLineage, latestSessionOf, locateSession, type SessionAt } from '@forge/sessions'
import { type CurrentSession, currentSessionOf, type LineageSummary, summaryOf } from './current-session.ts'
import { nodesOf, type TimelineNode } from './nodes.ts'

export type { TimelineNode }

export interface Overview {
  /** Latest first. */
  lineages: LineageSummary[]
  /** The one to show first: the named session's, else this project's. */
  chosen: string | null
  warnings: Warning[]
}

/** What changes while a page is open. `stamp` is another after any reload. */
export interface LiveState {
  stamp: string
  living: CurrentSession | null
}

export interface Timeline extends LiveState {
  lineage: LineageSummary
  nodes: TimelineNode[]
  warnings: Warning[]
}

interface Opened {
  forge: Forge
  reloads: RecordedReload[]
  tip: SessionAt | undefined
  stamp: string
}

/** A session that was named by its path cannot be found by its id. */
function unreloaded(forge: Forge, { session }: SessionRequest, id: string): SessionAt {
  return locateSession(forge, session?.includes(id) ? session : id)
}

function open(request: SessionRequest, id: string | undefined): Opened {
  const forge = new Forge(request)
  const reloads = id === undefined ? [] : forge.lineages().reloadsOf(id)
  const all = [...forge.lineages().all()]
  const stamp = `${all.reduce((sum, [, some]) => sum + some.length, 0)} ${reloads.at(-1)?.to.id}`
  return {
    forge,
    reloads,
    stamp,
    tip: reloads.length > 0 || id === undefined ? latestSessionOf(forge, reloads) : unreloaded(forge, request, id),
  }
}

async function chosenLineage(forge: Forge, session: string | undefined): Promise<string | undefined> {
  try {
    return (await findLineage(forge, session)).lineage
  } catch (error) {
    if (session === undefined && isForgeError(error) && error.code === 'no-session') return undefined
    throw error
  }
}

/** Where this project has no session, `chosen` is null, or with `orLatest` the latest lineage of any other. */
export async function overview(request: SessionRequest, orLatest = false): Promise<Overview> {
  const forge = new Forge(request)
  const lineages = [...forge.lineages().all()].map(([id, reloads]) =>
    summaryOf(forge, id, reloads, latestSessionOf(forge, reloads)),
  )
  const own = await chosenLineage(forge, request.session)
  // A session that was never reloaded is a lineage of one.
  if (own && forge.lineages().reloadsOf(own).length === 0)
    lineages.push(summaryOf(forge, own, [], locateSession(forge, request.session)))
  lineages.sort((a, b) => b.activeAt.localeCompare(a.activeAt))
  return {
    lineages,
    chosen: own ? forge.lineages().rootOf(own) : (orLatest && lineages[0]?.id) || null,
    warnings: forge.warnings,
  }
}

export function liveState(request: SessionRequest, lineage: string | undefined): LiveState {
  const { forge, tip, stamp } = open(request, lineage)
  return { stamp, living: currentSessionOf(forge, tip) ?? null }
}

export function timeline(request: SessionRequest, lineage: string): Timeline {
  const { forge, reloads, tip, stamp } = open(request, lineage)
  const living = currentSessionOf(forge, tip) ?? null
  const nodes = nodesOf(forge, reloads)
  return { stamp, living, lineage: summaryOf(forge, lineage, reloads, tip), nodes, warnings: forge.warnings }
}
