import { isForgeError, type Warning } from '@forge/transcript'
import { Chronicle, type Chronicled } from '../chronicle.ts'
import { Forge } from '../forge.ts'
import type { SessionRequest } from '../request.ts'
import { findLineage, locateSession } from '../sessions/find.ts'
import { type LineageSummary, type Living, livingIn, type SessionAt, summaryOf, tipOf } from './living.ts'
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
export interface Pulse {
  stamp: string
  living: Living | null
}

export interface Timeline extends Pulse {
  lineage: LineageSummary
  nodes: TimelineNode[]
  warnings: Warning[]
}

interface Opened {
  forge: Forge
  reloads: Chronicled[]
  tip: SessionAt | undefined
  stamp: string
}

/** A session that was named by its path cannot be found by its id. */
function unreloaded(forge: Forge, { session }: SessionRequest, id: string): SessionAt {
  return locateSession(forge, session?.includes(id) ? session : id)
}

function open(request: SessionRequest, id: string | undefined): Opened {
  const forge = new Forge(request)
  const chronicle = new Chronicle(forge)
  const reloads = id === undefined ? [] : chronicle.reloadsOf(id)
  const all = chronicle.lineages()
  const stamp = `${all.reduce((sum, [, some]) => sum + some.length, 0)} ${reloads.at(-1)?.to.id}`
  return {
    forge,
    reloads,
    stamp,
    tip: reloads.length > 0 || id === undefined ? tipOf(forge, reloads) : unreloaded(forge, request, id),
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
  const chronicle = new Chronicle(forge)
  const lineages = chronicle.lineages().map(([id, reloads]) => summaryOf(forge, id, reloads, tipOf(forge, reloads)))
  const own = await chosenLineage(forge, request.session)
  // A session that was never reloaded is a lineage of one.
  if (own && chronicle.reloadsOf(own).length === 0)
    lineages.push(summaryOf(forge, own, [], locateSession(forge, request.session)))
  lineages.sort((a, b) => b.activeAt.localeCompare(a.activeAt))
  return {
    lineages,
    chosen: own ? chronicle.idOf(own) : (orLatest && lineages[0]?.id) || null,
    warnings: forge.warnings,
  }
}

export function pulse(request: SessionRequest, lineage: string | undefined): Pulse {
  const { forge, tip, stamp } = open(request, lineage)
  return { stamp, living: livingIn(forge, tip) ?? null }
}

export function timeline(request: SessionRequest, lineage: string): Timeline {
  const { forge, reloads, tip, stamp } = open(request, lineage)
  const living = livingIn(forge, tip) ?? null
  const nodes = nodesOf(forge, reloads)
  const warnings = [...new Map(forge.warnings.map((warning) => [warning.message, warning])).values()]
  return { stamp, living, lineage: summaryOf(forge, lineage, reloads, tip), nodes, warnings }
}
