import { stemmer } from 'stemmer'

/** Scripts that are written without spaces. */
export const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー`
const WORD_PART = String.raw`(?![${UNSPACED}])[\p{L}\p{M}\p{N}]`
const WORD_HERE = new RegExp(`(?<!${WORD_PART})(?:${WORD_PART}){1,64}`, 'uy')
/** A word this long is seldom part of another by chance, as "cat" is of "education". */
const TELLING_LENGTH = 5

/** One thing to look for. */
export interface Term {
  /** As the query has it. */
  word: string
  /** Folded text with which every match begins. */
  start: string
  /** What a match at this place in a folded text counts: 2 in full, 1 inside a longer word, 0 for none. */
  weightAt(text: string, at: number): number
  /** It adds to a score, but is none of the query's words: it is a part of one. */
  isExtra?: boolean
}

/** Removes the differences that keyboards and models make: letter case, the form of an accent, and curly quotes. */
export function fold(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[‘’“”ς]/g, (character) => (character === 'ς' ? 'σ' : '‘’'.includes(character) ? "'" : '"'))
}

/** Matches as it is typed, also inside a longer word. */
export function literalTerm(word: string): Term {
  return { word, start: fold(word), weightAt: () => 2 }
}

/** The start that all the words with this stem share. A stem's last letter may be the stemmer's own, as in "happi". */
function sharedStart(word: string, stem: string): string {
  let start = stem.length > 2 ? stem.replace(/(?<=..)(i|e|(?<=b)l)$/, '') : stem
  while (!word.startsWith(start)) start = start.slice(0, -1)
  return start
}

/** Matches any word with the same stem, as "rounding" does "rounded". */
export function wordTerm(typed: string): Term {
  const word = fold(typed)
  // The stemmer leaves "try" as it is, but makes "tri" of "tried".
  const stemOf = (text: string): string =>
    word.length > 2 && /^[a-z]+$/.test(text) ? stemmer(text).replace(/y$/, 'i') : text
  const stem = stemOf(word)
  // Korean joins its particles to the word.
  const countsInside = word.length >= TELLING_LENGTH || /\p{Script=Hangul}/u.test(word)
  const verdicts = new Map<string, boolean>()
  const hasSameStem = (other: string): boolean => {
    if (!verdicts.has(other)) verdicts.set(other, stemOf(other) === stem)
    return verdicts.get(other) === true
  }
  return {
    word: typed,
    start: sharedStart(word, stem),
    weightAt(text, at): number {
      WORD_HERE.lastIndex = at
      const found = WORD_HERE.exec(text)?.[0]
      return found && hasSameStem(found) ? 2 : Number(countsInside && text.startsWith(word, at))
    },
  }
}

/** Calls `take` for each match of a term in a folded text, until it returns false. */
export function eachMatch(term: Term, text: string, take: (at: number, weight: number) => unknown): void {
  for (let at = text.indexOf(term.start); at >= 0; at = text.indexOf(term.start, at + term.start.length)) {
    const weight = term.weightAt(text, at)
    if (weight > 0 && take(at, weight) === false) return
  }
}
