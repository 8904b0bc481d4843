import { forgeError } from '@forge/messages'
import { CHATTER_WORDS, STOP_WORDS } from './stop-words.ts'
import { fold, literalTerm, type Term, UNSPACED, wordTerm } from './term.ts'

const LONGEST_QUERY = 500

const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u')
/** Punctuation and Markdown that belong to the sentence, and not to the word that they stand beside. */
const OPENING = /^(["'“‘«`¿¡]|\*+(?=\p{L}.*\*))+/u
const CLOSING = /(['’]s)?([.,;:!?"'”’»`…]|(?<=\p{L})\*{2})*$/u
const BETWEEN_WORDS = /[，。；：！？、「」『』（）《》—–]|(?<=\p{L}{2}),(?=\p{L}{2})/u
const PLAIN_WORD = /^[\p{L}\p{M}\p{N}]+$/u
const PART = /[\p{L}\p{M}\p{N}]{3,}/gu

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

/** A bracket goes unless it is one of a pair within the piece, as in `main()`. */
function bare(piece: string): string {
  const trimmed = piece.replace(OPENING, '').replace(CLOSING, '')
  const count = (brackets: RegExp): number => trimmed.match(brackets)?.length ?? 0
  const excess = count(/[([]/g) - count(/[)\]]/g)
  if (/^[([].*[)\]]$/.test(trimmed) && excess === 0) return bare(trimmed.slice(1, -1))
  if (/^[([]/.test(trimmed) && excess > 0) return bare(trimmed.slice(1))
  return /[)\]]$/.test(trimmed) && excess < 0 ? bare(trimmed.slice(0, -1)) : trimmed
}

/** Text that is no plain word is code, such as `C++` or a path. It counts only as typed, but its parts find weaker hits. */
function termsIn(piece: string): Term[] {
  const word = bare(piece)
  if (word === '') return []
  if (PLAIN_WORD.test(word)) return [wordTerm(word)]
  const parts = /^\p{L}+['’]\p{L}+$/u.test(word) ? [] : (word.match(PART) ?? [])
  return [literalTerm(word), ...parts.map((part) => ({ ...wordTerm(part), isExtra: true }))]
}

function distinct(terms: Term[]): Term[] {
  return [...new Map(terms.toReversed().map((term) => [`${term.isExtra} ${fold(term.word)}`, term])).values()].reverse()
}

function allTermsIn(given: string[]): Term[] {
  const pieces = given.flatMap((piece) => piece.split(BETWEEN_WORDS)).flatMap((piece) => piece.split(UNSPACED_RUN))
  return distinct(
    pieces.flatMap((piece) => (UNSPACED_RUN.test(piece) ? split(piece).map(literalTerm) : termsIn(piece))),
  )
}

function hasWord(terms: Term[]): boolean {
  return terms.some(({ isExtra }) => !isExtra)
}

function rankedTerms(given: string[]): Term[] {
  const all = allTermsIn(given)
  return [all.filter(({ word }) => !STOP_WORDS.has(fold(word))), all].find(hasWord) ?? distinct(given.map(literalTerm))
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

/** A query for what a prompt is about. Undefined for one that is only everyday words, such as "sounds good". */
export function subjectOf(prompt: string): Query | undefined {
  const start = prompt.trim().slice(0, LONGEST_QUERY)
  const query = start === '' ? undefined : queryOf(start)
  const isCommon = (word: string): boolean => STOP_WORDS.has(word) || CHATTER_WORDS.has(word)
  // The splitting of Chinese may leave two common words joined.
  const isChatter = ({ word }: Term): boolean =>
    isCommon(fold(word)) || (UNSPACED_RUN.test(word) && [...word].every(isCommon))
  const terms = query?.terms.filter((term) => !isChatter(term)) ?? []
  return query && hasWord(terms) ? { ...query, terms } : undefined
}
