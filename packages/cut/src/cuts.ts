import type { Measured } from './measure.ts'
import { squash } from './squash.ts'

/** A place where the tail could begin. */
export interface Cut {
  kind: 'prompt' | 'step' | 'whole'
  /** How many segments it keeps unbroken, and how many steps lie in those. */
  length: number
  steps: number
  /** How many of the interjections so far it keeps. */
  heard: number
  tokens: number
  scale: number
  opener?: Measured
  missingSteps?: number
  interjections?: string[]
}

function stepsIn({ segment }: Measured): number {
  if (segment.kind === 'gap') return segment.steps
  return segment.kind === 'step' ? 1 : 0
}

/**
 * Lists the possible cuts, smallest first, as segments come in from the end. The size of each depends only on its own
 * segments and never falls below the one before, which is why a larger retain never keeps less.
 */
export class Cuts {
  readonly settled: Cut[] = []
  readonly segments: Measured[] = []
  /** Cuts between steps, whose size is not known until the prompt of their turn is. */
  private waiting: Cut[] = []
  /** Newest first. */
  private readonly interjections: string[] = []
  private estimate = 0
  private steps = 0
  private scale = 1
  /** A step comes before any prompt in what has been added. */
  private midTurn = false

  /** A prompt of more characters than `longestOpener` is no opener: its two ends are quoted in the gap instead. */
  constructor(private readonly longestOpener: number) {}

  /** The size that every further cut has at least. */
  get reach(): number {
    return Math.max(this.waiting.at(-1)?.tokens ?? 0, this.settled.at(-1)?.tokens ?? 0)
  }

  /** How many segments the furthest cut so far keeps. */
  get longest(): number {
    return (this.waiting.at(-1) ?? this.settled.at(-1))?.length ?? 0
  }

  get isWaiting(): boolean {
    return this.waiting.length > 0
  }

  add(measured: Measured): void {
    const { kind } = measured.segment
    if ((kind === 'step' || this.quoteOf(measured)) && this.midTurn) this.waiting.push(this.here('step'))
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
    if (measured.segment.kind !== 'prompt') {
      for (const row of measured.segment.rows.toReversed()) this.interjections.push(...row.interjections.toReversed())
    }
    if (measured.segment.kind === 'prompt') this.open(measured)
  }

  open(prompt: Measured | undefined): void {
    const quote = this.quoteOf(prompt)
    const opener = quote ? undefined : prompt
    for (const cut of this.waiting) {
      const tokens = cut.tokens + (opener?.estimate ?? 0) * cut.scale
      const interjections = [...(quote ? [quote] : []), ...this.interjections.slice(cut.heard).reverse()]
      this.settle({ ...cut, tokens, opener, missingSteps: this.steps - cut.steps, interjections })
    }
    this.waiting = []
  }

  /** The session has no more segments. If it begins with a prompt, the cut at that prompt keeps it whole. */
  finish(): void {
    this.open(undefined)
    if (this.settled.at(-1)?.length === this.segments.length) this.settled.pop()
    this.settle(this.here('whole'))
  }

  private quoteOf(measured: Measured | undefined): string | undefined {
    const text = measured?.segment.kind === 'prompt' ? measured.segment.text : ''
    return text.length > this.longestOpener ? squash(text, this.longestOpener, 'prompt') : undefined
  }

  private here(kind: Cut['kind']): Cut {
    const { steps, scale } = this
    return {
      kind,
      length: this.segments.length,
      heard: this.interjections.length,
      steps,
      scale,
      tokens: this.estimate * scale,
    }
  }

  private settle(cut: Cut): void {
    this.settled.push({ ...cut, tokens: Math.max(Math.round(cut.tokens), (this.settled.at(-1)?.tokens ?? 0) + 1) })
  }
}
