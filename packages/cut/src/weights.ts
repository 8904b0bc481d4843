import type { Tokenizer } from '@forge/transcript'

/** Tokens per unit. */
export interface Weights {
  /** Starts at a letter after a non-letter, or at a change from lower to upper case. */
  word: number
  letter: number
  capital: number
  /** A run of digits. */
  number: number
  digit: number
  /** A run of punctuation. */
  marks: number
  punctuation: number
  /** A mark that is the same as the one before it. */
  repeated: number
  newline: number
  /** A run of two or more spaces. */
  indent: number
  cjk: number
  other: number
  call: number
  prompt: number
  /** Per 750 pixels, after the API has scaled the image down to at most `imageCap` such units. */
  image: number
  imageCap: number
  /** Per character of a signature, which grows with the thinking that it stands for. */
  thinking: number
  notice: number
  toolDefinition: number
}

// A linear fit to the API's own usage figures in 342 public Claude Code transcripts: see docs/measurements.md.
export const WEIGHTS: Record<Tokenizer, Weights> = {
  'claude-4.6': {
    word: 0.234,
    letter: 0.191,
    capital: 0.191,
    number: 0,
    digit: 0.868,
    marks: 0,
    punctuation: 0.695,
    repeated: 0.695,
    newline: 1.11,
    indent: 0.607,
    cjk: 1.03,
    other: 0.679,
    call: 97.8,
    prompt: 11,
    image: 1.182,
    imageCap: 1600,
    thinking: 0.203,
    notice: 0.321,
    toolDefinition: 1400,
  },
  'claude-4.7': {
    word: 0.589,
    letter: 0.261,
    capital: 0.261,
    number: 0,
    digit: 0.887,
    marks: 0,
    punctuation: 0.673,
    repeated: 0.673,
    newline: 1.245,
    indent: 0.699,
    cjk: 1.275,
    other: 0.695,
    call: 92.1,
    prompt: 7.3,
    image: 0.971,
    imageCap: 4784,
    thinking: 0.267,
    notice: 0.372,
    toolDefinition: 1400,
  },
  // Those for text are fitted to the o200k tokenizer, and `call` and `thinking` to six public rollouts. The rest are guesses.
  openai: {
    word: 0.795,
    letter: 0.074,
    capital: 0.16,
    number: 1.774,
    digit: 0.026,
    marks: 0.282,
    punctuation: 0.263,
    repeated: 0.264,
    newline: 0.169,
    indent: 1.068,
    cjk: 0.869,
    other: 0.502,
    call: 40,
    prompt: 7,
    image: 1,
    imageCap: 1500,
    thinking: 0.137,
    notice: 0.25,
    toolDefinition: 1400,
  },
}
