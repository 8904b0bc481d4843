import { maskedProse } from '@forge/messages'
import type { Query } from './query.ts'

const MOST_PLACES = 50
const MASKED_AROUND = 4000
/** Words this close are read as belonging together. */
const NEAR = 200
const LETTER = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]/u

export interface Match {
  score: number
  /** Where the most words stand together. */
  at: number
}

function placesOf(pattern: RegExp, text: string): number[] {
  const places: number[] = []
  pattern.lastIndex = 0
  for (let found = pattern.exec(text); found && places.length < MOST_PLACES; found = pattern.exec(text))
    places.push(found.index)
  return places
}

function standsAlone(text: string, at: number, word: string): boolean {
  return !LETTER.test(text[at - 1] ?? '') && !LETTER.test(text[at + word.length] ?? '')
}

/**
 * Undefined unless a text has every word. The whole query as a phrase scores most. Next come words that are close
 * together, and whole words. Being short and repeating the words scores least.
 */
export function matchIn(text: string, { words, inText, phrase }: Query): Match | undefined {
  const places = inText.map((pattern) => placesOf(pattern, text))
  if (places.some((all) => all.length === 0)) return undefined
  const share = (holds: (all: number[], word: string) => boolean): number =>
    places.filter((all, index) => holds(all, words[index] ?? '')).length / words.length
  const together = (start: number): number => share((all) => all.some((at) => at >= start && at < start + NEAR))
  const exact = words.length > 1 ? text.search(phrase) : -1
  const starts = words.length > 1 ? places.flat() : (places[0]?.slice(0, 1) ?? [])
  const at = exact >= 0 ? exact : starts.reduce((best, start) => (together(start) > together(best) ? start : best))
  const often = places.reduce((sum, all) => sum + all.length / (all.length + 0.5 + text.length / 500), 0) / words.length
  const whole = share((all, word) => all.some((place) => standsAlone(text, place, word)))
  return { at, score: (exact >= 0 ? 4 : 0) + 3 * together(at) + 3 * whole + often }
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
