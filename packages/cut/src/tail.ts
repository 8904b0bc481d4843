import { type Compaction, SEARCH_LIMIT } from '@forge/transcript'
import type { Measured } from './measure.ts'

/** A prompt this close to the retain is preferred to a closer cut between steps. */
const TOLERANCE = 0.1

export interface Tail {
  kind: 'prompt' | 'step' | 'whole'
  /** The unbroken part, oldest first. */
  body: Measured[]
  /** After a cut between steps: the prompt of that turn, when it was within reach. */
  opener: Measured | undefined
  /** Steps left out between the opener and the body. Without an opener, those that were counted. */
  missingSteps: number
  /** The opener and the body. */
  tokens: number
  /** The newest compaction that the tail reaches across. */
  compaction: Compaction | undefined
}

/** A place where the tail could begin. */
interface Cut {
  kind: Tail['kind']
  /** How many segments it keeps unbroken, and how many steps lie in those. */
  length: number
  steps: number
  tokens: number
  scale: number
  opener?: Measured
  missingSteps?: number
}

function stepsIn({ segment }: Measured): number {
  if (segment.kind === 'gap') return segment.steps
  return segment.kind === 'step' ? 1 : 0
}

function offsetOf(measured: Measured | undefined): number {
  return measured?.segment.rows[0]?.offset ?? 0
}

/**
 * Lists the possible cuts, smallest first, as segments come in from the end. The size of each depends only on its own
 * segments and never falls below the one before, which is why a larger retain never keeps less.
 */
class Cuts {
  readonly settled: Cut[] = []
  readonly segments: Measured[] = []
  /** Cuts between steps, whose size is not known until the prompt of their turn is. */
  private waiting: Cut[] = []
  private estimate = 0
  private steps = 0
  private scale = 1
  /** A step comes before any prompt in what has been added. */
  private midTurn = false

  /** The size that every further cut has at least. */
  get reach(): number {
    return Math.max(this.waiting.at(-1)?.tokens ?? 0, this.settled.at(-1)?.tokens ?? 0)
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0
  }

  add(measured: Measured): void {
    const { kind } = measured.segment
    if (kind === 'step' && this.midTurn) this.waiting.push(this.here('step'))
    if (kind === 'step' || kind === 'prompt') this.midTurn = kind === 'step'
    this.segments.push(measured)
    this.estimate += measured.estimate
    this.scale = measured.scale
    this.skip(measured)
    if (kind === 'prompt' && this.steps > 0) this.settle(this.here('prompt'))
  }

  /** Passes a segment that no cut will keep, unless it is the prompt that the waiting cuts need. */
  skip(measured: Measured): void {
    this.steps += stepsIn(measured)
    if (measured.segment.kind === 'prompt') this.open(measured)
  }

  open(opener: Measured | undefined): void {
    for (const cut of this.waiting) {
      const tokens = cut.tokens + (opener?.estimate ?? 0) * cut.scale
      this.settle({ ...cut, tokens, opener, missingSteps: this.steps - cut.steps })
    }
    this.waiting = []
  }

  /** The session has no more segments. If it begins with a prompt, the cut at that prompt keeps it whole. */
  finish(): void {
    this.open(undefined)
    if (this.settled.at(-1)?.length === this.segments.length) this.settled.pop()
    this.settle(this.here('whole'))
  }

  private here(kind: Cut['kind']): Cut {
    const { steps, scale } = this
    return { kind, length: this.segments.length, steps, scale, tokens: this.estimate * scale }
  }

  private settle(cut: Cut): void {
    this.settled.push({ ...cut, tokens: Math.max(Math.round(cut.tokens), (this.settled.at(-1)?.tokens ?? 0) + 1) })
  }
}

function isInReach(measured: Measured, cuts: Cuts): boolean {
  return offsetOf(cuts.segments.at(-1)) - offsetOf(measured) <= SEARCH_LIMIT
}

function nearest(cuts: Cut[], retain: number): Cut | undefined {
  let best: Cut | undefined
  for (const cut of cuts) if (!best || Math.abs(cut.tokens - retain) < Math.abs(best.tokens - retain)) best = cut
  return best
}

function nearestPrompt(cuts: Cut[], retain: number): Cut | undefined {
  const near = cuts.filter((cut) => cut.kind !== 'step' && Math.abs(cut.tokens - retain) <= retain * TOLERANCE)
  return nearest(near, retain)
}

/** Whether a cut further back could still be the one. */
function couldImprove(cuts: Cuts, retain: number): boolean {
  if (cuts.reach <= retain) return true
  const best = nearestPrompt(cuts.settled, retain)
  return cuts.reach - retain < (best ? Math.abs(best.tokens - retain) : retain * TOLERANCE)
}

/**
 * Cuts at the prompt nearest to `retain`, or between two steps when no prompt is near. Reads only as far as it takes
 * to be sure, and always keeps the last step.
 */
export function chooseTail(fromEnd: Iterable<Measured>, retain: number): Tail {
  const cuts = new Cuts()
  const compactions: { segment: Compaction; after: number }[] = []
  let holdsAll = true
  for (const measured of fromEnd) {
    const { segment } = measured
    if (segment.kind === 'compaction') compactions.push({ segment, after: cuts.segments.length })
    else if (couldImprove(cuts, retain)) cuts.add(measured)
    else {
      holdsAll = false
      const needsOpener = cuts.isWaiting && !nearestPrompt(cuts.settled, retain)
      if (!needsOpener || !isInReach(measured, cuts)) break
      cuts.skip(measured)
    }
  }
  if (holdsAll) cuts.finish()
  else cuts.open(undefined)

  const cut = nearestPrompt(cuts.settled, retain) ?? nearest(cuts.settled, retain)
  if (!cut) throw new Error('A session that has been read to its start can always be kept whole.')
  return {
    kind: cut.kind,
    body: cuts.segments.slice(0, cut.length).reverse(),
    opener: cut.opener,
    missingSteps: cut.missingSteps ?? 0,
    tokens: cut.tokens,
    compaction: compactions.find(({ after }) => after <= cut.length)?.segment,
  }
}
