import type { Measured } from './measure.ts'
import { squash } from './squash.ts'

/** A place where the tail could begin. */
export interface Cut {
  kind: 'prompt' | 'step' | 'whole'
  /** How many segments it keeps unbroken, and how many steps lie in those. */
  length: number
  steps: number
  /** How many of the interjections so far it keeps. */
  interjected: number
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
  readonly sized: Cut[] = []
  readonly segments: Measured[] = []
  /** Cuts between steps, whose size is not known until the prompt of their turn is. */
  private unsized: Cut[] = []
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
  get leastTokens(): number {
    return Math.max(this.unsized.at(-1)?.tokens ?? 0, this.sized.at(-1)?.tokens ?? 0)
  }

  /** How many segments the furthest cut so far keeps. */
  get longest(): number {
    return (this.unsized.at(-1) ?? this.sized.at(-1))?.length ?? 0
  }

  get hasUnsized(): boolean {
    return this.unsized.length > 0
  }

  add(measured: Measured): void {
    const { kind } = measured.segment
    if ((kind === 'step' || this.isTooLong(measured)) && this.midTurn) this.unsized.push(this.here('step'))
    if (kind === 'step' || kind === 'prompt') this.midTurn = kind === 'step'
    this.segments.push(measured)
    this.estimate += measured.estimate
    this.scale = measured.scale
    this.skip(measured)
    if (kind === 'prompt' && this.steps > 0) this.addSized(this.here('prompt'))
  }

  /** Passes a segment that no cut will keep, unless it is the prompt that the unsized cuts need. */
  skip(measured: Measured): void {
    this.steps += stepsIn(measured)
    if (measured.segment.kind !== 'prompt') {
      for (const row of measured.segment.rows.toReversed()) this.interjections.push(...row.interjections.toReversed())
    }
    if (measured.segment.kind === 'prompt') this.sizeWith(measured)
  }

  /** Sizes the cuts between steps, now that the prompt of their turn is known, or known to be out of reach. */
  sizeWith(prompt: Measured | undefined): void {
    const text = prompt?.segment.kind === 'prompt' && this.isTooLong(prompt) ? prompt.segment.text : undefined
    const quote = text && squash(text, this.longestOpener, 'prompt')
    const opener = quote ? undefined : prompt
    for (const cut of this.unsized) {
      const tokens = cut.tokens + (opener?.estimate ?? 0) * cut.scale
      const interjections = [...(quote ? [quote] : []), ...this.interjections.slice(cut.interjected).reverse()]
      this.addSized({ ...cut, tokens, opener, missingSteps: this.steps - cut.steps, interjections })
    }
    this.unsized = []
  }

  /** The session has no more segments. If it begins with a prompt, the cut at that prompt keeps it whole. */
  finish(): void {
    this.sizeWith(undefined)
    if (this.sized.at(-1)?.length === this.segments.length) this.sized.pop()
    this.addSized(this.here('whole'))
  }

  private isTooLong({ segment }: Measured): boolean {
    return segment.kind === 'prompt' && segment.text.length > this.longestOpener
  }

  private here(kind: Cut['kind']): Cut {
    const { steps, scale, segments, interjections, estimate } = this
    return { kind, length: segments.length, steps, interjected: interjections.length, scale, tokens: estimate * scale }
  }

  private addSized(cut: Cut): void {
    this.sized.push({ ...cut, tokens: Math.max(Math.round(cut.tokens), (this.sized.at(-1)?.tokens ?? 0) + 1) })
  }
}
