import type { Model, Part, Segment } from '@forge/transcript'
import { Calibration } from './calibration.ts'
import { estimatePart, estimateText, overheadOf } from './estimate.ts'
import { squash } from './squash.ts'

export type ThinkingPolicy = 'auto' | 'keep' | 'drop'

export interface TailRules {
  /** The model that the new session will run on. */
  model: Model
  thinking: ThinkingPolicy
  /** Tool output is shortened to this many characters. */
  squashTo: number | undefined
  skipMarkers: readonly string[]
}

/** A segment, with what a reload would do to it and what it would then cost. */
export interface Measured {
  segment: Segment
  dropThinking: boolean
  squashTo: number | undefined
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

/** Measures segments, newest first, one at a time, so that a caller who stops early reads no further. */
export function* measure(segments: Iterable<Segment>, rules: TailRules): Generator<Measured, void> {
  const { tokenizer } = rules.model
  const calibration = new Calibration()
  let pastLastStep = false
  for (const segment of segments) {
    const dropThinking = dropsThinking(segment, rules)
    const squashTo = pastLastStep ? rules.squashTo : undefined
    pastLastStep ||= segment.kind === 'step'

    const costOf = (part: Part, asSent: number): number => {
      if (segment.kind === 'request') return 0
      if (part.kind === 'thinking' && (dropThinking || rules.model.thinking === 'shed')) return 0
      if (part.kind !== 'output' || squashTo === undefined || part.text.length <= squashTo) return asSent
      return estimateText(squash(part.text, squashTo), tokenizer)
    }
    let sent = overheadOf(segment, tokenizer)
    let estimate = sent
    for (const part of segment.rows.flatMap((row) => row.parts)) {
      const tokens = estimatePart(part, tokenizer)
      sent += tokens
      estimate += costOf(part, tokens)
    }
    // Usage that was counted by another tokenizer says nothing about this one.
    const comparable = segment.kind !== 'step' || segment.model.tokenizer === tokenizer
    calibration.observe(comparable ? segment : { ...segment, usage: undefined }, sent)
    const { scale } = calibration
    yield { segment: withoutSkipped(segment, rules.skipMarkers), dropThinking, squashTo, estimate, scale }
  }
}
