import { forgeError } from '@forge/messages'

const LONGEST_QUERY = 500
/** Enough of a word to pass over nearly every line without it. */
const ANCHOR = 12
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{3}/u

export interface Query {
  /** Chinese, Japanese and Thai, which have no spaces, are split into words too. */
  words: string[]
  /** The query's unspaced text, before it was split. */
  unsplit: RegExp[]
  /** One for each word, in the decoded text. */
  inText: RegExp[]
  /** One for each word, in a row's bytes, the most telling first. They may match more, and never less. */
  inBytes: RegExp[]
  /** All the words, as they stand in the query. */
  phrase: RegExp
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
}

/** Keyboards and models differ in the quotes that they type. */
const ALIKE = ["'‘’", '"“”', 'σςΣ']

function charactersOf(word: string): string[] {
  return word.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []
}

/** An accent may also be a character of its own. */
function spellingsOf(character: string): string[] {
  const alike = ALIKE.find((set) => [...set].includes(character))
  return alike ? [...alike] : [character, character.normalize('NFC'), character.normalize('NFD')]
}

function alternatives(texts: string[]): string {
  const sources = [...new Set(texts)].map(literal)
  return sources.length > 1 ? `(?:${sources.join('|')})` : sources.join('')
}

function inText(word: string): string {
  return charactersOf(word)
    .map((character) => alternatives(spellingsOf(character)))
    .join('')
}

/** JSON may write a character as it is or as an escape, and a call's input is JSON within JSON. */
function bytesFor(character: string): string {
  if (/^[\w.,:;!?@#$%*+=~^|()[\]{}-]$/.test(character)) return literal(character)
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  const cases = spellingsOf(character).flatMap((one) => [one, one.toLowerCase(), one.toUpperCase()])
  const forms = cases.flatMap((one) => [
    ...[one, JSON.stringify(one).slice(1, -1).replace('/', '\\/')].map((form) => Buffer.from(form).toString('latin1')),
    one.replace(/[\s\S]/g, escaped),
    one.replace(/[^ -~]/g, escaped),
  ])
  return `${character === '"' ? '\\\\*' : ''}${alternatives(forms)}`
}

function piecesOf(word: string): string[] {
  if (!UNSPACED.test(word)) return [word]
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(word)]
  const pieces = segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []))
  return pieces.length > 0 ? pieces : [word]
}

/** A query is text, and never a pattern. */
export function queryOf(text: string): Query {
  const phrase = text.trim().toWellFormed()
  if (phrase === '' || phrase.length > LONGEST_QUERY) throw forgeError('bad-argument/query', { limit: LONGEST_QUERY })
  const given = phrase.split(/\s+/)
  const words = [...new Set(given.flatMap(piecesOf))]
  const telling = words.toSorted((a, b) => Buffer.byteLength(b) - Buffer.byteLength(a))
  return {
    words,
    inText: words.map((word) => new RegExp(inText(word), 'giu')),
    inBytes: telling.map((word) => new RegExp(charactersOf(word).slice(0, ANCHOR).map(bytesFor).join(''), 'i')),
    unsplit: given.filter((word) => !words.includes(word)).map((word) => new RegExp(literal(word), 'iu')),
    phrase: new RegExp(inText(phrase).replace(/\s+/g, '\\s+'), 'iu'),
  }
}
