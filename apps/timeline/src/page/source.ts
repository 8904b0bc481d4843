import type { Recall, RecalledTurn, RecallHit } from '@forge/core'
import type { Embedded, LiveState, Overview, Timeline } from '../model/timeline.ts'

/** Where the page gets its facts: from the server, or from itself once it is exported. */
export interface Source {
  exportedAt?: string
  overview(): Promise<Overview>
  timeline(lineage: string): Promise<Timeline>
  pulse?(lineage: string | null): Promise<LiveState>
  recall(lineage: string, query: string, tools: boolean): Promise<Pick<Recall, 'hits' | 'total'>>
  /** Without this, a hit's ref is the id of its place on the page. */
  turn?(ref: string, from?: number): Promise<RecalledTurn>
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
  turn: (ref, from) => get('turn', { ref, from }),
}

function hitsIn({ nodes, living }: Timeline, query: string): RecallHit[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const texts = nodes.flatMap(({ id, at, note, change, firstPrompt }) => [
    { id, at, role: 'user' as const, text: firstPrompt ?? '' },
    { id, at, role: 'handoff' as const, text: [note, ...(change?.added ?? [])].join(' ') },
  ])
  const matching = (all: typeof texts): typeof texts =>
    all.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)))
  const found = matching(texts)
  const summary = living
    ? [{ id: 'living', at: living.activeAt, role: 'handoff' as const, text: living.summary ?? '' }]
    : []
  return (found.length > 0 ? found : matching(summary)).map(({ id, at, role, text }) => {
    const start = Math.max(0, text.toLowerCase().indexOf(words[0] ?? '') - 70)
    const excerpt = `${start > 0 ? '…' : ''}${text.slice(start, start + 280)}${start + 280 < text.length ? '…' : ''}`
    return { ref: id, sessionId: id, at, role, excerpt }
  })
}

function embeddedSource({ overview, timelines, exportedAt }: Embedded): Source {
  const timelineOf = (lineage: string): Timeline => timelines.find((one) => one.lineage.id === lineage) as Timeline
  return {
    exportedAt,
    overview: async () => overview,
    timeline: async (lineage) => timelineOf(lineage),
    async recall(lineage, query): ReturnType<Source['recall']> {
      const hits = hitsIn(timelineOf(lineage), query)
      return { hits: hits.slice(0, 30), total: hits.length }
    },
  }
}

export function sourceOfPage(): Source {
  const embedded: Embedded | null = JSON.parse(document.getElementById('embedded')?.textContent ?? 'null')
  return embedded ? embeddedSource(embedded) : served
}
