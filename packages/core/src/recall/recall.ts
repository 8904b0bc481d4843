import { countOf, requested } from '@forge/config'
import type { Warning } from '@forge/messages'
import { warning } from '@forge/messages'
import { queryOf } from '@forge/search'
import { Forge, fileOf, type Scope, type SessionRequest, scopeOf } from '@forge/sessions'
import { type Find, Finds, MOST_FINDS, type RecallHit, type Role } from './finds.ts'

const DEFAULT_LIMIT = 10
const DEFAULT_BUDGET = 8000
/** What a hit takes beside its excerpt. */
const HEADING = 60
const RANKS: Record<Role, number> = { user: 0, assistant: 0, handoff: 1, tool: 2 }

export interface RecallRequest extends SessionRequest {
  /** Words that must all be there, in any letter case. */
  query: string
  /** Also search tool calls and their output. */
  tools?: boolean
  /** The most hits. 10 by default. */
  limit?: number | string
  /** The most characters that the hits may take together. 8,000 by default. */
  budget?: number | string
}

export interface Recall {
  lineage: string
  /** Best first. */
  hits: RecallHit[]
  /** How many messages matched, those that the limit and the budget left out included. */
  total: number
  warnings: Warning[]
}

function byRank(a: Find, b: Find): number {
  return RANKS[a.role] - RANKS[b.role] || b.score - a.score || (`${a.at}` < `${b.at}` ? 1 : -1)
}

function withinBudget(finds: Find[], budget: number): RecallHit[] {
  let left = budget
  return finds.flatMap(({ score: _, ...hit }, index) => {
    left -= HEADING + hit.excerpt.length
    return left >= 0 || index === 0 ? hit : []
  })
}

function missing({ members }: Scope): Warning[] {
  const gone = members.filter((member) => !fileOf(member)).length
  return gone > 0 ? [warning('sessions-gone', { gone, count: members.length })] : []
}

/** Searches what was said in a session's lineage, and its handoffs. */
export async function recall(request: RecallRequest): Promise<Recall> {
  const forge = new Forge(request)
  const limit = requested(countOf('20'), 'limit', request.limit) ?? DEFAULT_LIMIT
  const budget = requested(countOf('20k'), 'budget', request.budget) ?? DEFAULT_BUDGET
  const finds = new Finds(forge, queryOf(request.query), request.tools === true)
  const scope = await scopeOf(forge, request.session)
  for (const member of scope.members.toReversed()) finds.search(member)
  if (finds.isCutShort) forge.warn(warning('too-common', { limit: MOST_FINDS }))
  const found = finds.all
  const hits = withinBudget(found.sort(byRank).slice(0, limit), budget)
  return { lineage: scope.lineage, hits, total: found.length, warnings: [...missing(scope), ...forge.warnings] }
}
