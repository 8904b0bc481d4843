import type { Part, Segment, Tokenizer } from '@forge/transcript'
import { WEIGHTS, type Weights } from './weights.ts'

// The classes of characters. What a character costs depends on its class and on the state that the ones before left.
const [LOWER, UPPER, DIGIT, PUNCTUATION, NEWLINE, TAB, CJK, OTHER, SPACE] = [0, 1, 2, 3, 4, 5, 6, 7, 8] as const
/** A state is the class of the previous character, or this one after two spaces and more. */
const INDENTED = 9
/** A mark that is the same as the one before it, as in a ruled line. */
const REPEATED = 10
const STATES = 11

const ASCII_CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  if (code >= 0x61 && code <= 0x7a) return LOWER
  if (code >= 0x41 && code <= 0x5a) return UPPER
  if (code >= 0x30 && code <= 0x39) return DIGIT
  return code === 0x20 ? SPACE : code === 0x0a ? NEWLINE : code === 0x09 ? TAB : PUNCTUATION
})

function wideClassOf(code: number): number {
  const isCjk =
    (code >= 0x2e80 && code <= 0x9fff) ||
    (code >= 0xac00 && code <= 0xd7af) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xff00 && code <= 0xffef)
  return isCjk ? CJK : OTHER
}

function costAfter(state: number, kind: number, weights: Weights): number {
  switch (kind) {
    case LOWER:
      return weights.letter + (state === LOWER || state === UPPER ? 0 : weights.word)
    case UPPER:
      return weights.capital + (state === UPPER ? 0 : weights.word)
    case REPEATED:
      return weights.repeated
    case INDENTED:
      return state === SPACE ? weights.indent : 0
    case TAB:
      return state === TAB ? 0 : weights.indent
    case SPACE:
      return 0
    case NEWLINE:
      return weights.newline
    case DIGIT:
      return weights.digit + (state === DIGIT ? 0 : weights.number)
    case CJK:
      return weights.cjk
    default:
      if (kind === OTHER) return weights.other
      return weights.punctuation + (state === PUNCTUATION || state === REPEATED ? 0 : weights.marks)
  }
}

type Estimator = (text: string) => number

const estimators = new Map<Tokenizer, Estimator>()

export function estimateWith(weights: Weights): Estimator {
  // In thousandths of a token: whole numbers are added without allocating, even before the loop is optimized.
  const cost = (_: unknown, index: number): number =>
    Math.round(costAfter(Math.floor(index / STATES), index % STATES, weights) * 1000)
  const costs = Int32Array.from({ length: STATES * STATES }, cost)
  return (text) => sumOfCosts(text, costs)
}

/** Tokens in `text`, as a fraction. */
export function estimateText(text: string, tokenizer: Tokenizer): number {
  const estimate = estimators.get(tokenizer) ?? estimateWith(WEIGHTS[tokenizer])
  estimators.set(tokenizer, estimate)
  return estimate(text)
}

/** Every kept character goes through this loop. */
function sumOfCosts(text: string, costs: Int32Array): number {
  let total = 0
  let state: number = NEWLINE
  let previous = -1
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    let kind = code < 128 ? (ASCII_CLASSES[code] as number) : wideClassOf(code)
    if (kind === SPACE && (state === SPACE || state === INDENTED)) kind = INDENTED
    else if (code === previous && (kind === PUNCTUATION || kind === OTHER)) kind = REPEATED
    previous = code
    total += costs[state * STATES + kind] as number
    state = kind
  }
  return total / 1000
}

export function estimatePart(part: Part, tokenizer: Tokenizer): number {
  const weights = WEIGHTS[tokenizer]
  switch (part.kind) {
    case 'text':
    case 'output':
      return estimateText(part.text, tokenizer)
    case 'call':
      return weights.call + estimateText(part.input, tokenizer)
    case 'thinking':
      return part.characters * weights.thinking
    case 'image':
      return Math.min((part.width * part.height) / 750, weights.imageCap) * weights.image
    case 'notice':
      return part.characters * weights.notice
    case 'tool-definition':
      return weights.toolDefinition
  }
}

/** What a segment costs beyond its parts. */
export function overheadOf(segment: Segment, tokenizer: Tokenizer): number {
  return segment.kind === 'prompt' ? WEIGHTS[tokenizer].prompt : 0
}

/** Tokens in a segment as it stands in its session. */
export function estimateSegment(segment: Segment, tokenizer: Tokenizer): number {
  let tokens = overheadOf(segment, tokenizer)
  for (const row of segment.rows) for (const part of row.parts) tokens += estimatePart(part, tokenizer)
  return tokens
}
