import { forgeLine, type Model, type Part, type Segment } from '@forge/transcript'
import { Calibration } from './calibration.ts'
import { estimatePart, estimateText, overheadOf } from './estimate.ts'
import { squash } from './squash.ts'

/** The characters that are quoted of a prompt which is too large to keep. */
export const QUOTED_PROMPT = 8000

export type ThinkingPolicy = 'auto' | 'keep' | 'drop'

export interface TailRules {
  /** The model that the new session will run on. */
  model: Model
  thinking: ThinkingPolicy
  /** Tool output is shortened to this many characters. */
  squashTo: number | undefined
  /** After an overflow: the last step's output is squashed too, and a large prompt after it is only quoted. */
  shortensEnd?: boolean
  skipMarkers: readonly string[]
}

/** A segment, with what a reload would do to it and what it would then cost. */
export interface Measured {
  segment: Segment
  dropThinking: boolean
  squashTo: number | undefined
  /** A line of Forge's that stands in for the segment. */
  standIn?: string
  /** By the weights alone. */
  estimate: number
  /** The correction that this segment and all later ones give. */
  scale: number
}

function dropsThinking(segment: Segment, rules: TailRules): boolean {
  if (rules.thinking !== 'auto') return rules.thinking === 'drop'
  if (rules.model.thinking === 'bound') return true
  return segment.kind === 'step' && (segment.model.thinking === 'bound' || segment.thinkingLost)
}

function withoutSkipped(segment: Segment, markers: readonly string[]): Segment {
  const skipped = segment.kind === 'prompt' && markers.some((marker) => segment.text.includes(marker))
  return skipped ? { kind: 'aside', rows: segment.rows } : segment
}

/** What a part costs in the new session, given what it cost as it was `sent`. */
function costOf(part: Part, sent: number, measured: Measured, model: Model): number {
  const { segment, dropThinking, squashTo } = measured
  if (segment.kind === 'request') return 0
  if (part.kind === 'thinking') return dropThinking || model.thinking === 'shed' ? 0 : sent
  if (part.kind !== 'output' || squashTo === undefined || part.text.length <= squashTo) return sent
  return estimateText(squash(part.text, squashTo), model.tokenizer)
}

/** Measures segments, newest first, one at a time, so that a caller who stops early reads no further. */
export function* measure(segments: Iterable<Segment>, rules: TailRules): Generator<Measured, void> {
  const { model } = rules
  const calibration = new Calibration(model.tokenizer)
  let pastLastStep = false
  for (const segment of segments) {
    let sent = overheadOf(segment, model.tokenizer)
    const measured: Measured = {
      segment: withoutSkipped(segment, rules.skipMarkers),
      dropThinking: dropsThinking(segment, rules),
      squashTo: pastLastStep || rules.shortensEnd ? rules.squashTo : undefined,
      estimate: sent,
      scale: 1,
    }
    for (const row of segment.rows) {
      for (const part of row.parts) {
        const tokens = estimatePart(part, model.tokenizer)
        sent += tokens
        measured.estimate += costOf(part, tokens, measured, model)
      }
    }
    if (rules.shortensEnd && !pastLastStep && segment.kind === 'prompt' && sent > QUOTED_PROMPT) {
      const quote = squash(segment.text, QUOTED_PROMPT, 'message')
      measured.standIn = `${forgeLine("the user's next message was too large for the model. Recall has all of it.")}\n\n${quote}`
      measured.estimate = estimateText(measured.standIn, model.tokenizer)
    }
    calibration.observe(segment, sent)
    measured.scale = calibration.scale
    pastLastStep ||= segment.kind === 'step'
    yield measured
  }
}
