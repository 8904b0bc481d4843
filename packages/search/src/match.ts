import { maskedProse } from '@forge/messages'
import type { Query } from './query.ts'
import { eachMatch, fold, type Term } from './term.ts'

const MOST_PLACES = 50
const MASKED_AROUND = 4000
/** Words this close are read as belonging together. */
const NEAR = 200
const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u

export interface Match {
  /** Where the most words stand together, in the text's normal form. */
  at: number
  /** The query's words that the text lacks. */
  missing: string[]
  isPhrase: boolean
  /** The share of the query's words that stand together at `at`, and the share that are there whole and as typed. */
  together: number
  whole: number
}

function placesOf(term: Term, text: string): number[] {
  const places: number[] = []
  eachMatch(term, text, (at) => places.push(at) < MOST_PLACES)
  return places
}

/** How a text matches a query. Undefined if it has nothing of it. */
export function matchIn(original: string, { terms, phrase }: Query): Match | undefined {
  const text = fold(original)
  const all = terms.map((term) => ({ term, places: placesOf(term, text) }))
  const starts = all.flatMap(({ places }) => places)
  if (starts.length === 0) return undefined
  const words = all.filter(({ term }) => !term.isExtra)
  const share = (holds: (at: number, term: Term) => boolean): number =>
    words.filter(({ term, places }) => places.some((at) => holds(at, term))).length / words.length
  const together = (start: number): number => share((at) => at >= start && at < start + NEAR)
  const phraseAt = words.length > 1 ? text.search(phrase) : -1
  const shares = phraseAt < 0 && words.length > 1 ? starts.map(together) : [0]
  const at = phraseAt < 0 ? (starts[shares.indexOf(Math.max(...shares))] ?? 0) : phraseAt
  return {
    at,
    missing: words.flatMap(({ term, places }) => (places.length > 0 ? [] : term.word)),
    isPhrase: phraseAt >= 0,
    together: together(at),
    whole: share(
      (place, { word }) =>
        text.startsWith(fold(word), place) &&
        !LETTER.test(text[place - 1] ?? '') &&
        !LETTER.test(text[place + word.length] ?? ''),
    ),
  }
}

/** A message's score once it has been read. An index knows which words a message has, and not where they stand. */
export function rescored(score: number, { isPhrase, together, whole }: Match, { needsAll }: Query): number {
  if (needsAll) return 4 * Number(isPhrase) + 3 * together + 3 * whole + score / (score + 1)
  return score * (1 + Number(isPhrase) / 2 + together / 4 + whole / 4)
}

/** About `length` characters around a place, on one line. Secrets are masked first, in a wider stretch. */
export function excerptAt(whole: string, place: number, length: number): string {
  const from = Math.max(0, place - MASKED_AROUND)
  const text = maskedProse(whole.slice(from, place + MASKED_AROUND))
  const at = Math.min(maskedProse(whole.slice(from, place)).length, text.length)
  const start = Math.max(0, Math.min(at - Math.floor(length / 4), text.length - length))
  const piece = text.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  // Where there are spaces, a word that was cut in two goes.
  const trimmed = piece
    .replace(start > 0 && at - start > 20 ? /^\w{1,15} / : /^$/, '')
    .replace(start + length < text.length ? / \w{1,15}$/ : /^$/, '')
  return `${start > 0 ? '…' : ''}${trimmed.replace(/\s+/g, ' ').trim()}${start + length < text.length ? '…' : ''}`
}

export function sentenceAt(text: string, at: number): string {
  const end = /\n|[.!?]\s|[。！？]/
  return `${text.slice(0, at).split(end).at(-1)}${text.slice(at).split(end, 1)[0]}`.replace(/^[\s*-]+|\.$/g, '')
}
