import type { Recall, RecalledTurn, RecallHit } from '@forge/core'
import type { ConversationPage } from '@forge/core/apps'
import { excerptAt, matchIn, queryOf } from '@forge/search'
import type { Embedded, LiveState, Overview, Timeline } from '../model/timeline.ts'
import type { Words } from './words.ts'

export type Found = Pick<Recall, 'hits' | 'total' | 'warnings'>

const MOST_HITS = 30
const EXCERPT = 280

/** Where the page gets its facts: from the server, or from itself once it is exported. */
export interface Source {
  exportedAt?: string
  overview(): Promise<Overview>
  timeline(lineage: string): Promise<Timeline>
  pulse?(lineage: string | null): Promise<LiveState>
  recall(lineage: string, query: string, tools: boolean): Promise<Found>
  /** Without this, a hit's ref is the id of its place on the page. With `to`, it gives the piece that ends there. */
  turn?(ref: string, from?: number, to?: number): Promise<RecalledTurn>
  read?(lineage: string, at: string, backward: boolean, tools: boolean): Promise<ConversationPage>
}

/** A request that does not reach the server fails with a `TypeError`. */
export function problemOf(error: Error, words: Words): string {
  return error instanceof TypeError ? words.offline : error.message
}

async function get<T>(route: string, query: Record<string, string | number | null | undefined> = {}): Promise<T> {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === null ? [] : [[name, `${value}`]],
  )
  const body = await (await fetch(`${route}?${new URLSearchParams(given)}`)).json()
  if (body.error) throw new Error(body.error.message)
  return body
}

const served: Source = {
  overview: () => get('overview'),
  timeline: (lineage) => get('timeline', { lineage }),
  pulse: (lineage) => get('pulse', { lineage }),
  recall: (lineage, query, tools) => get('recall', { lineage, query, tools: tools ? 1 : null }),
  turn: (ref, from, to) => get('turn', { ref, from, to }),
  read: (lineage, at, backward, tools) =>
    get('read', { lineage, at, backward: backward ? 1 : null, tools: tools ? 1 : null }),
}

/** An export holds few texts, so they are matched one by one. Those that lack the fewest words come first. */
function hitsIn({ lineage, nodes, living }: Timeline, typed: string): RecallHit[] {
  const query = queryOf(typed)
  const texts = [
    ...nodes.flatMap(({ id, at, note, change, firstPrompt }) => [
      { id, at, role: 'user' as const, text: firstPrompt ?? '' },
      { id, at, role: 'handoff' as const, text: [note, ...(change?.added ?? [])].join(' ') },
    ]),
    { id: 'living', at: living?.activeAt ?? null, role: 'handoff' as const, text: living?.summary ?? '' },
  ]
  const hits = texts.flatMap(({ id, at, role, text }) => {
    const match = matchIn(text, query)
    return match
      ? {
          ref: id,
          sessionId: id,
          lineage: lineage.id,
          at,
          role,
          excerpt: excerptAt(text, match.at, EXCERPT),
          missing: match.missing,
        }
      : []
  })
  return hits.sort((a, b) => a.missing.length - b.missing.length)
}

function embeddedSource({ overview, timelines, exportedAt }: Embedded): Source {
  const timelineOf = (lineage: string): Timeline => timelines.find((one) => one.lineage.id === lineage) as Timeline
  return {
    exportedAt,
    overview: async () => overview,
    timeline: async (lineage) => timelineOf(lineage),
    async recall(lineage, query): ReturnType<Source['recall']> {
      const hits = hitsIn(timelineOf(lineage), query)
      return { hits: hits.slice(0, MOST_HITS), total: hits.length, warnings: [] }
    },
  }
}

export function sourceOfPage(): Source {
  const embedded: Embedded | null = JSON.parse(document.getElementById('embedded')?.textContent ?? 'null')
  return embedded ? embeddedSource(embedded) : served
}
