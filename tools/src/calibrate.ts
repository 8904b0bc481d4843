// Measures the token estimate, and how closely a reload meets --retain, against the usage recorded in real sessions.
import { planReload } from '@forge/core'
import { measure } from '@forge/cut'
import { isForgeError } from '@forge/messages'
import { recognised, runtimesFor } from '@forge/runtimes'
import { Scratch } from '@forge/testkit'
import type { Model, Segment } from '@forge/transcript'
import { sessionsUnder } from './corpus.ts'
import { markdownTable, median, quantile, target } from './statistics.ts'

const SPANS = [10_000, 45_000, 100_000]
const RETAINS = [45_000, 100_000, 200_000]
const RECORDS_REMINDERS = '2.1.101'

/** A stretch of a session whose true size is known: the difference of the context sizes at its two ends. */
interface Sample {
  actual: number
  byWeights: number
  /** Corrected by the usage within the stretch, as in a reload. */
  corrected: number
  /** Corrected only by the usage elsewhere in the session. */
  heldOut: number
  isRecent: boolean
}

function measured(segments: Segment[], model: Model): { estimates: number[]; scale: number } {
  // Thinking that a model sheds was still in the context while these usage figures were taken.
  const rules = { model: { ...model, thinking: 'portable' as const }, squashTo: undefined, skipMarkers: [] }
  const all = [...measure(segments, { ...rules, thinking: 'keep' })]
  return { estimates: all.map(({ estimate }) => estimate), scale: all.at(-1)?.scale ?? 1 }
}

/** Splits segments, newest first, into stretches of at least `size` over which usage can be subtracted. */
function* stretches(segments: Segment[], size: number): Generator<{ from: number; to: number; actual: number }> {
  let start: { index: number; before: number; series: string } | undefined
  let latest = 0
  let crossedPrompt = false
  for (const [index, segment] of segments.entries()) {
    if (segment.kind === 'compaction') start = undefined
    if (segment.kind === 'prompt') crossedPrompt = true
    if (segment.kind !== 'step' || !segment.usage) continue
    const { before, series } = segment.usage
    const isClean =
      series === start?.series && before <= latest && !(crossedPrompt && segment.model.thinking === 'shed')
    const actual = (start?.before ?? 0) - before
    if (start && isClean && actual >= size) yield { from: start.index, to: index + 1, actual }
    if (!isClean || actual >= size) start = { index, before, series }
    latest = before
    crossedPrompt = false
  }
}

function samplesOf(segments: Segment[]): Sample[] {
  return SPANS.flatMap((size) =>
    [...stretches(segments, size)].flatMap(({ from, to, actual }) => {
      const end = segments[from]
      if (end?.kind !== 'step') return []
      const { estimates, scale } = measured(segments.slice(from, to), end.model)
      // The newest step only marks the end: its usage is the size before it.
      const byWeights = estimates.slice(1).reduce((sum, tokens) => sum + tokens, 0)
      const wall: Segment = { kind: 'compaction', rows: [], summary: '' }
      const elsewhere = measured([...segments.slice(0, from + 1), wall, ...segments.slice(to - 1)], end.model)
      const version = end.usage?.series.split(' ').at(-1) ?? ''
      // Only Claude Code's usage names a version.
      const isRecent = !/^\d/.test(version) || version.localeCompare(RECORDS_REMINDERS, 'en', { numeric: true }) >= 0
      return { actual, byWeights, corrected: byWeights * scale, heldOut: byWeights * elsewhere.scale, isRecent }
    }),
  )
}

const scratch = new Scratch()
const runtimes = runtimesFor({ env: scratch.env, home: scratch.home })
const samples: Sample[] = []
const misses: number[] = []
for (const file of sessionsUnder(process.argv.slice(2), 'npm run calibrate -- FOLDER...')) {
  const path = scratch.write('session.jsonl', file.read())
  const session = recognised(runtimes, path)?.open(path)
  try {
    samples.push(...samplesOf([...(session?.segmentsFromEnd() ?? [])]))
    for (const retain of RETAINS) {
      const { keptTokens, cut } = await planReload({ ...scratch.at, session: path, retain })
      if (cut.kind !== 'whole' || keptTokens >= retain) misses.push(Math.abs(keptTokens / retain - 1))
    }
  } catch (error) {
    if (!isForgeError(error)) throw error
    console.error(`Left out ${file.name}: ${error.code}`)
  } finally {
    session?.close()
  }
}

type Estimator = 'byWeights' | 'corrected' | 'heldOut'
const errors = (of: Sample[], estimator: Estimator): number[] =>
  of.map((one) => Math.abs(one[estimator] / one.actual - 1) * 100)
const figures = (of: number[]): string => `${median(of).toFixed(1)}% / ${quantile(of, 0.9).toFixed(1)}%`
const recent = samples.filter(({ isRecent }) => isRecent)
const rows: [string, Estimator][] = [
  ['Weights alone', 'byWeights'],
  ['Corrected by usage elsewhere in the session', 'heldOut'],
  ['Corrected by usage within the tail, as in a reload', 'corrected'],
]
console.log(
  markdownTable(
    [
      'Error, median / 90th percentile',
      `All (${samples.length} stretches)`,
      `From ${RECORDS_REMINDERS} (${recent.length})`,
    ],
    rows.map(([name, estimator]) => [name, figures(errors(samples, estimator)), figures(errors(recent, estimator))]),
  ),
)
const near = misses.filter((miss) => miss <= 0.1).length
console.log(
  `\nkeptTokens was within 10% of --retain in ${near} of ${misses.length} reloads at ${RETAINS.join(', ')}.\n`,
)
target('median error at most 5%', median(errors(samples, 'corrected')) <= 5)
target(`90th percentile at most 10% from ${RECORDS_REMINDERS}`, quantile(errors(recent, 'corrected'), 0.9) <= 10)
target('within 10% of --retain nine times in ten', near >= misses.length * 0.9)
