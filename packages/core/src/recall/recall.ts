import { countOf, requested } from '@forge/config'
import type { Warning } from '@forge/messages'
import { warning, warningIf } from '@forge/messages'
import { queryOf } from '@forge/search'
import { Forge, type Scope, type SessionRequest, scopeOf } from '@forge/sessions'
import { HitCollector, MOST_MATCHES, type RecallHit, type Role, type ScoredHit } from './hit-collector.ts'

const DEFAULT_LIMIT = 10
const DEFAULT_BUDGET = 8000
/** The characters that a hit's heading takes from the budget. */
const HEADING_CHARACTERS = 60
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

function byRank(a: ScoredHit, b: ScoredHit): number {
  return RANKS[a.role] - RANKS[b.role] || b.score - a.score || (`${a.at}` < `${b.at}` ? 1 : -1)
}

function withinBudget(hits: ScoredHit[], budget: number): RecallHit[] {
  let left = budget
  return hits.flatMap(({ score: _, ...hit }, index) => {
    left -= HEADING_CHARACTERS + hit.excerpt.length
    return left >= 0 || index === 0 ? hit : []
  })
}

function missingSessionWarnings({ members }: Scope): Warning[] {
  const gone = members.filter((member) => !member.file()).length
  return warningIf(gone, 'sessions-gone', { gone, count: members.length })
}

/** Searches what was said in a session's lineage, and its handoffs. */
export async function recall(request: RecallRequest): Promise<Recall> {
  const forge = new Forge(request)
  const limit = requested(countOf('20'), 'limit', request.limit) ?? DEFAULT_LIMIT
  const budget = requested(countOf('20k'), 'budget', request.budget) ?? DEFAULT_BUDGET
  const collector = new HitCollector(forge, queryOf(request.query), request.tools === true)
  const scope = await scopeOf(forge, request.session)
  for (const member of scope.members.toReversed()) collector.search(member)
  if (collector.isCutShort) forge.warn(warning('too-common', { limit: MOST_MATCHES }))
  const found = collector.all
  const hits = withinBudget(found.sort(byRank).slice(0, limit), budget)
  return {
    lineage: scope.lineage,
    hits,
    total: found.length,
    warnings: [...missingSessionWarnings(scope), ...forge.warnings],
  }
}
