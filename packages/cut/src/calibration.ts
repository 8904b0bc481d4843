import type { Segment, Tokenizer, Usage } from '@forge/transcript'

/** With this many tokens of evidence, the session's usage and the weights count equally. */
const EVEN_EVIDENCE = 1000
/** A difference this far from the estimate was caused by something else, such as an unmarked shrink. */
const MOST_RATIO = 2
const SLACK = 300

/**
 * Corrects estimates by the session's own usage. The context sizes before two replies differ by exactly the tokens
 * between them, so each such pair shows how far the weights are off for this session.
 */
export class Calibration {
  private actual = 0
  private estimated = 0
  private later: Usage | undefined
  private between = 0
  private crossesPrompt = false

  constructor(private readonly tokenizer: Tokenizer) {}

  get scale(): number {
    return (this.actual + EVEN_EVIDENCE) / (this.estimated + EVEN_EVIDENCE)
  }

  /** Takes segments newest first, each with its estimate as the runtime sent it. */
  observe(segment: Segment, estimate: number): void {
    this.between += estimate
    if (segment.kind === 'prompt') this.crossesPrompt = true
    if (segment.kind === 'compaction') this.later = undefined
    if (segment.kind !== 'step') return

    const { model } = segment
    // What another tokenizer counted says nothing about this one.
    const usage = model.tokenizer === this.tokenizer ? segment.usage : undefined
    const shedThinking = this.crossesPrompt && model.thinking === 'shed'
    if (usage && usage.series === this.later?.series && !shedThinking) this.add(this.later.before - usage.before)
    this.later = usage
    this.between = 0
    this.crossesPrompt = false
  }

  private add(actual: number): void {
    if (actual <= 0 || actual > this.between * MOST_RATIO + SLACK || actual < this.between / MOST_RATIO - SLACK) return
    this.actual += actual
    this.estimated += this.between
  }
}
