// BM25, with a share of the score of a message's neighbours, since a question and its answer are two messages.
import { KeySet } from './key-set.ts'
import type { Query } from './query.ts'
import type { MessageTable, Segment } from './segment.ts'

const SATURATION = 1.2
const LENGTH_SHARE = 0.75
const NEIGHBOUR_SHARE = 0.4
const PROMPT_FACTOR = 1.3

/** What a segment holds: prompts and replies, the lines of handoffs, or tools' calls and output. */
export type Layer = 'talk' | 'handoff' | 'tool'

/** Among hits with all the words, a layer's come before those of the next. Among the others, scores are scaled. */
const LAYERS: Record<Layer, { tier: number; factor: number }> = {
  talk: { tier: 3, factor: 1 },
  handoff: { tier: 2, factor: 0.8 },
  tool: { tier: 1, factor: 0.6 },
}

export interface Period {
  sinceMs?: number
  untilMs?: number
}

export interface Candidate<Origin> {
  origin: Origin
  place: number
  part: number
  /** Higher tiers come first, whatever their scores. It is 0 unless the message has all the words. */
  tier: number
  score: number
  atMs: number
}

export function byRank(a: Omit<Candidate<unknown>, 'origin'>, b: Omit<Candidate<unknown>, 'origin'>): number {
  return b.tier - a.tier || b.score - a.score || b.atMs - a.atMs
}

interface Matched<Origin> {
  origin: Origin
  layer: Layer
  messages: MessageTable
  /** For each term. */
  weights: (Uint8ClampedArray | undefined)[]
}

/** Takes the segments of a search oldest first, so that a message counts where it was first said. */
export class Ranking<Origin> {
  private readonly matched: Matched<Origin>[] = []
  private readonly sizes = {
    talk: { count: 0, length: 0 },
    handoff: { count: 0, length: 0 },
    tool: { count: 0, length: 0 },
  }
  /** For each term, how many messages have it. */
  readonly frequencies: number[]

  constructor(private readonly query: Query) {
    this.frequencies = query.terms.map(() => 0)
  }

  /** How many messages were searched. */
  get count(): number {
    return Object.values(this.sizes).reduce((sum, { count }) => sum + count, 0)
  }

  add(segment: Segment, layer: Layer, origin: Origin): void {
    const { messages } = segment
    const size = this.sizes[layer]
    size.count += messages.count
    for (let number = 0; number < messages.count; number++) size.length += messages.lengthOf(number)
    const weights = this.query.terms.map((term) => segment.weightsOf(term))
    for (const [index, ofTerm = []] of weights.entries())
      for (let number = 0; number < ofTerm.length; number++) if (ofTerm[number]) (this.frequencies[index] as number)++
    if (this.query.needsAll ? weights.every(Boolean) : weights.some(Boolean))
      this.matched.push({ origin, layer, messages, weights })
  }

  /** How much each term tells: the rarer, the more. */
  rarities(): number[] {
    const { count } = this
    return this.frequencies.map((frequency) => Math.log(1 + (count - frequency + 0.5) / (frequency + 0.5)))
  }

  /** The best `most` of the distinct messages that match, best first, and how many match in all and with all the words. */
  best(
    most: number,
    { sinceMs, untilMs }: Period = {},
  ): { candidates: Candidate<Origin>[]; total: number; withAll: number } {
    const seen = new KeySet()
    const isDated = sinceMs !== undefined || untilMs !== undefined
    const [from, to] = [sinceMs ?? 1, untilMs ?? Number.POSITIVE_INFINITY]
    let [total, withAll] = [0, 0]
    const scored = this.matched.map((matched) => {
      const { messages } = matched
      const { scores, hasAll } = this.scoresOf(matched)
      for (let number = 0; number < messages.count; number++) {
        if (scores[number] === 0) continue
        const isWanted =
          (hasAll[number] || !this.query.needsAll) &&
          (!isDated || (messages.atMs(number) >= from && messages.atMs(number) < to))
        if (isWanted && seen.add(messages.keyOf(number))) {
          total++
          withAll += hasAll[number] as number
        } else scores[number] = 0
      }
      return { ...matched, scores, hasAll }
    })

    let candidates: Candidate<Origin>[] = []
    let worst = { tier: 0, score: 0 }
    // Newest first, so that of many equal scores few have to be kept.
    for (const { origin, layer, messages, scores, hasAll } of scored.reverse()) {
      for (let number = messages.count - 1; number >= 0; number--) {
        const [tier, score] = [hasAll[number] ? LAYERS[layer].tier : 0, scores[number] as number]
        if (score === 0 || tier < worst.tier || (tier === worst.tier && score <= worst.score)) continue
        if (
          candidates.push({ origin, ...messages.placeOf(number), tier, score, atMs: messages.atMs(number) }) <
          2 * most
        )
          continue
        candidates = candidates.sort(byRank).slice(0, most)
        worst = candidates.at(-1) ?? worst
      }
    }
    return { candidates: candidates.sort(byRank).slice(0, most), total, withAll }
  }

  private scoresOf({ layer, messages, weights }: Matched<Origin>): { scores: Float32Array; hasAll: Uint8Array } {
    const { count } = messages
    const usualLength = this.sizes[layer].length / this.sizes[layer].count
    const [own, hasAll] = [new Float32Array(count), new Uint8Array(count).fill(1)]
    for (const [index, rarity] of this.rarities().entries()) {
      const [ofTerm, isExtra] = [weights[index], this.query.terms[index]?.isExtra]
      for (let number = 0; number < count; number++) {
        const times = (ofTerm?.[number] ?? 0) / 2
        if (times === 0 && !isExtra) hasAll[number] = 0
        if (times === 0) continue
        const lengthFactor = 1 - LENGTH_SHARE + (LENGTH_SHARE * messages.lengthOf(number)) / usualLength
        ;(own[number] as number) += (rarity * times * (SATURATION + 1)) / (times + SATURATION * lengthFactor)
      }
    }
    const scores = own.map((score, number) => {
      if (score === 0) return 0
      const neighbour = layer === 'talk' ? Math.max(own[number - 1] ?? 0, own[number + 1] ?? 0) : 0
      return (
        (score + NEIGHBOUR_SHARE * neighbour) * (messages.isPrompt(number) ? PROMPT_FACTOR : 1) * LAYERS[layer].factor
      )
    })
    return { scores, hasAll }
  }
}
