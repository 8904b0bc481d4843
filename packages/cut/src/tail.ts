import { type Compaction, SEARCH_LIMIT } from '@forge/transcript'
import { type Cut, Cuts } from './cuts.ts'
import type { Measured } from './measure.ts'

/** A prompt this close to the retain is preferred to a closer cut between steps. */
const TOLERANCE = 0.1

export interface Tail {
  kind: Cut['kind']
  /** The unbroken part, oldest first. */
  body: Measured[]
  /** After a cut between steps: the prompt of that turn, when it was within reach. */
  opener: Measured | undefined
  /** Steps left out between the opener and the body. Without an opener, those that were counted. */
  missingSteps: number
  /** What the person typed during those steps, which may well have changed the task. */
  interjections: string[]
  /** The opener and the body. */
  tokens: number
  /** The newest compaction that the tail reaches across. */
  compaction: Compaction | undefined
}

function offsetOf(measured: Measured | undefined): number {
  return measured?.segment.rows[0]?.offset ?? 0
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

/** Whether a cut further back could be nearer to the retain than the best so far. */
function couldImprove(cuts: Cuts, retain: number): boolean {
  if (cuts.leastTokens <= retain) return true
  const best = nearestPrompt(cuts.sized, retain)
  return cuts.leastTokens - retain < (best ? Math.abs(best.tokens - retain) : retain * TOLERANCE)
}

/** When to stop adding segments, and which of the cuts so far to take. */
interface Aim {
  wantsMore(cuts: Cuts): boolean
  /** The best cut is known, whatever the size of those that still wait for their prompt. */
  isDecided(cuts: Cuts): boolean
  pick(cuts: Cuts): Cut | undefined
}

function findTail(fromEnd: Iterable<Measured>, aim: Aim, longestOpener = Number.POSITIVE_INFINITY): Tail | undefined {
  const cuts = new Cuts(longestOpener)
  const compactions: { segment: Compaction; after: number }[] = []
  let holdsAll = true
  for (const measured of fromEnd) {
    const { segment } = measured
    if (segment.kind === 'compaction') compactions.push({ segment, after: cuts.segments.length })
    else if (holdsAll && aim.wantsMore(cuts)) cuts.add(measured)
    else {
      holdsAll = false
      if (!cuts.hasUnsized || aim.isDecided(cuts) || !isInReach(measured, cuts)) break
      cuts.skip(measured)
    }
  }
  if (holdsAll) cuts.finish()
  else cuts.sizeWith(undefined)

  const cut = aim.pick(cuts)
  if (!cut) return undefined
  return {
    kind: cut.kind,
    body: cuts.segments.slice(0, cut.length).reverse(),
    opener: cut.opener,
    missingSteps: cut.missingSteps ?? 0,
    interjections: cut.interjections ?? [],
    tokens: cut.tokens,
    compaction: compactions.find(({ after }) => after <= cut.length)?.segment,
  }
}

/**
 * Cuts at the prompt nearest to `retain`, or between two steps when no prompt is near. Reads only as far as it takes
 * to be sure, and always keeps the last step.
 */
export function chooseTail(fromEnd: Iterable<Measured>, retain: number, longestOpener?: number): Tail {
  const aim: Aim = {
    wantsMore: (cuts) => couldImprove(cuts, retain),
    isDecided: (cuts) => nearestPrompt(cuts.sized, retain) !== undefined,
    pick: (cuts) => nearestPrompt(cuts.sized, retain) ?? nearest(cuts.sized, retain),
  }
  const tail = findTail(fromEnd, aim, longestOpener)
  if (!tail) throw new Error('A session that has been read to its start can always be kept whole.')
  return tail
}

export function holdsRow({ segment }: Measured, rowId: string): boolean {
  return segment.rows.some((row) => row.id === rowId)
}

/** The shortest tail whose body holds a row, unless that is over `limit` tokens or the row is not on the branch. */
export function tailReaching(fromEnd: Iterable<Measured>, rowId: string, limit: number): Tail | undefined {
  let needed = Number.POSITIVE_INFINITY
  const neededOf = ({ segments }: Cuts): number => {
    const last = segments.at(-1)
    if (last && holdsRow(last, rowId)) needed = segments.length
    return needed
  }
  return findTail(fromEnd, {
    wantsMore: (cuts) => cuts.longest < neededOf(cuts) && cuts.leastTokens <= limit,
    isDecided: (cuts) => cuts.leastTokens > limit,
    pick: (cuts) => cuts.sized.find((cut) => cut.length >= neededOf(cuts) && cut.tokens <= limit),
  })
}
