import type { Part, Segment, Tokenizer } from '@forge/transcript'
import { WEIGHTS } from './weights.ts'

const SPACE = 0x20
const NEWLINE = 0x0a
const TAB = 0x09

function isCjk(code: number): boolean {
  return (
    (code >= 0x2e80 && code <= 0x9fff) ||
    (code >= 0xac00 && code <= 0xd7af) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xff00 && code <= 0xffef)
  )
}

/** Tokens in `text`, as a fraction. One pass with integer counters, since every kept character goes through it. */
export function estimateText(text: string, tokenizer: Tokenizer): number {
  let words = 0
  let letters = 0
  let digits = 0
  let punctuation = 0
  let newlines = 0
  let indents = 0
  let cjk = 0
  let others = 0
  let spaces = 0
  let previous = 0
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    spaces = code === SPACE ? spaces + 1 : 0
    if (code >= 0x61 && code <= 0x7a) {
      letters++
      if ((previous | 0x20) < 0x61 || (previous | 0x20) > 0x7a) words++
    } else if (code >= 0x41 && code <= 0x5a) {
      letters++
      if (previous < 0x41 || previous > 0x5a) words++
    } else if (code === SPACE) indents += spaces === 2 ? 1 : 0
    else if (code >= 0x30 && code <= 0x39) digits++
    else if (code === NEWLINE) newlines++
    else if (code === TAB) indents += previous === TAB ? 0 : 1
    else if (code < 0x80) punctuation++
    else if (isCjk(code)) cjk++
    else others++
    previous = code
  }
  const weights = WEIGHTS[tokenizer]
  return (
    words * weights.word +
    letters * weights.letter +
    digits * weights.digit +
    punctuation * weights.punctuation +
    newlines * weights.newline +
    indents * weights.indent +
    cjk * weights.cjk +
    others * weights.other
  )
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
