import { forgeError } from '@forge/messages'
import { STOP_WORDS } from './stop-words.ts'
import { fold, literalTerm, type Term, UNSPACED, wordTerm } from './term.ts'

export const LONGEST_QUERY = 500

const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u')
/** Punctuation that belongs to the sentence, and not to the word that it stands beside. */
const OPENING = /^["'“‘«([「『（《¿¡]+/
const CLOSING = /(['’]s)?[.,;:!?"'”’»)\]…]*$/
const WIDE_PUNCTUATION = /[，。；：！？、「」『』（）《》]/
const PLAIN_WORD = /^[\p{L}\p{M}\p{N}]+$/u
const HYPHENATED = /^\p{L}+(-\p{L}+)+$/u

export interface Query {
  terms: Term[]
  /** A message must have every word, and not only one. */
  needsAll: boolean
  /** All the words as they stand in the query, for a folded text. */
  phrase: RegExp
  /** What to try if this finds nothing. */
  otherwise?: Query
}

/** The words of Chinese, Japanese or Thai. */
function split(text: string): string[] {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text)]
  return segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []))
}

/** Text that is no plain word is code, such as `C++` or a path, and must be there as it was typed. */
function termsIn(piece: string): Term[] {
  const bare = piece.replace(OPENING, '').replace(CLOSING, '')
  if (bare === '') return []
  if (PLAIN_WORD.test(bare)) return [wordTerm(bare)]
  const parts = HYPHENATED.test(bare) ? bare.split('-').filter((part) => part.length > 2) : []
  return [literalTerm(bare), ...parts.map((part) => ({ ...wordTerm(part), isExtra: true }))]
}

function distinct(terms: Term[]): Term[] {
  return [...new Map(terms.toReversed().map((term) => [`${term.isExtra} ${fold(term.word)}`, term])).values()].reverse()
}

function rankedTerms(given: string[]): Term[] {
  const pieces = given.flatMap((piece) => piece.split(WIDE_PUNCTUATION)).flatMap((piece) => piece.split(UNSPACED_RUN))
  const all = pieces.flatMap((piece) => (UNSPACED_RUN.test(piece) ? split(piece).map(literalTerm) : termsIn(piece)))
  const telling = all.filter(({ word }) => !STOP_WORDS.has(fold(word)))
  return distinct([telling, all].find((terms) => terms.some(({ isExtra }) => !isExtra)) ?? given.map(literalTerm))
}

/** A query is text, and never a pattern. If it `isExact`, every piece between spaces must be there as it was typed. */
export function queryOf(text: string, isExact = false): Query {
  const typed = text.trim().toWellFormed()
  if (typed === '' || typed.length > LONGEST_QUERY) throw forgeError('bad-argument/query', { limit: LONGEST_QUERY })
  const given = typed.split(/\s+/)
  const phrase = new RegExp(
    fold(typed)
      .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      .replace(/\s+/g, '\\s+'),
  )
  if (!isExact) return { terms: rankedTerms(given), needsAll: false, phrase }
  const exactly = (words: string[]): Query => ({ terms: distinct(words.map(literalTerm)), needsAll: true, phrase })
  const words = given.flatMap((piece) => ((UNSPACED_RUN.exec(piece)?.[0].length ?? 0) > 2 ? split(piece) : piece))
  return { ...exactly(given), otherwise: words.length > given.length ? exactly(words) : undefined }
}
