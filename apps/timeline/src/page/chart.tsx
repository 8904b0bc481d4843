import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import type { Timeline, TimelineNode } from '../model/timeline.ts'
import { dated, thousands } from './format.ts'
import { goTo } from './keyboard.ts'
import type { Words } from './words.ts'

/** Past this many, a dot for each cut would be a smear. */
const MOST_DOTS = 80

type Point = [ms: number, tokens: number]

/** The journal has the size at each end of a session, and the line between them is drawn straight. */
function pointsOf(cuts: TimelineNode[], { living }: Timeline): Point[] {
  const bornAt = cuts[0]?.bornAt
  const start: Point[] = bornAt ? [[Date.parse(bornAt), 0]] : []
  const end: Point[] = living ? [[Date.parse(living.activeAt), living.contextTokens]] : []
  const points = cuts.flatMap(({ at, contextTokens, startTokens }): Point[] => [
    [Date.parse(at), contextTokens ?? 0],
    [Date.parse(at), startTokens ?? 0],
  ])
  return [...start, ...points, ...end]
}

export function Chart({ timeline, words }: { timeline: Timeline; words: Words }): JSX.Element | null {
  const [near, setNear] = useState<TimelineNode>()
  const cuts = timeline.nodes.filter(({ line, contextTokens }) => line === 'main' && contextTokens !== null).reverse()
  if (cuts.length === 0) return null

  const points = pointsOf(cuts, timeline)
  const gate = timeline.living?.gateTokens
  const times = points.map(([ms]) => ms)
  const [first, last] = [Math.min(...times), Math.max(...times)]
  const top = Math.max(gate ?? 1, ...points.map(([, tokens]) => tokens)) * 1.12
  const x = (ms: number): number => ((ms - first) / (last - first || 1)) * 100
  const y = (tokens: number): number => 100 - (tokens / top) * 100
  const line = points.map(([ms, tokens]) => `${x(ms).toFixed(2)},${y(tokens).toFixed(2)}`).join('L')
  const place = (cut: TimelineNode): { left: string; top: string } => ({
    left: `${x(Date.parse(cut.at))}%`,
    top: `${y(cut.contextTokens ?? 0)}%`,
  })
  const nearest = ({ currentTarget, clientX }: MouseEvent): TimelineNode => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect()
    const distance = (cut: TimelineNode): number => Math.abs(x(Date.parse(cut.at)) - ((clientX - left) / width) * 100)
    return cuts.reduce((best, cut) => (distance(cut) < distance(best) ? cut : best))
  }
  const style = last - first < 2 * 86_400_000 ? 'moment' : 'shortDay'

  return (
    <figure class="chart">
      <figcaption>
        <h2>{words.chart}</h2>
        <span>
          {near &&
            `${dated(near.at, 'moment', words)} · ${thousands(near.contextTokens ?? 0)} → ${thousands(near.startTokens ?? 0)}`}
        </span>
      </figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: j and k reach the same entries */}
      <div
        class="plot"
        role="img"
        aria-label={`${words.chart}: ${words.reloads(cuts.length)}`}
        onPointerMove={(event) => setNear(nearest(event))}
        onPointerLeave={() => setNear(undefined)}
        onClick={(event) => goTo(nearest(event).id)}
      >
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          aria-hidden="true"
          class={cuts.length > MOST_DOTS ? 'dense' : undefined}
        >
          <path class="area" d={`M${x(times[0] ?? 0)},100L${line}V100Z`} />
          <path class="line" d={`M${line}`} />
          <path class="cuts" d={cuts.map(({ at }) => `M${x(Date.parse(at)).toFixed(2)},100v-4`).join('')} />
        </svg>
        {gate && (
          <span class="gate" style={{ top: `${y(gate)}%` }}>
            <span>{`${words.gate} ${thousands(gate)}`}</span>
          </span>
        )}
        {(cuts.length > MOST_DOTS ? (near ? [near] : []) : cuts).map((cut) => (
          <i key={cut.id} class={cut === near ? 'near' : undefined} style={place(cut)} />
        ))}
      </div>
      <p class="axis">
        {[first, (first + last) / 2, last].map((ms, index) => (
          <span key={index}>{dated(ms, style, words)}</span>
        ))}
      </p>
    </figure>
  )
}
