import { ForgeError } from '@forge/transcript'

const LONGEST_QUERY = 500
/** Enough of a word to pass over nearly every line without it. */
const ANCHOR = 12
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]{3}/u

export interface Query {
  /** Writing that has no spaces is split into its words. */
  words: string[]
  /** Such writing as it was given. */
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

/** JSON may write a character as it is or as an escape, and a call's input is JSON within JSON. */
function bytesFor(character: string): string {
  if (/^[\w.,:;!?@#$%*+=~^|()[\]{}-]$/.test(character)) return literal(character)
  const cases = [character, character.toLowerCase(), character.toUpperCase(), ...(/[σΣ]/.test(character) ? 'ς' : '')]
  const forms = cases.flatMap((one) => [
    Buffer.from(one).toString('latin1'),
    JSON.stringify(one).slice(1, -1).replace('/', '\\/'),
    one.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ])
  return `${character === '"' ? '\\\\*' : ''}(?:${[...new Set(forms)].map(literal).join('|')})`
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
  if (phrase === '' || phrase.length > LONGEST_QUERY) {
    const message = `Give a few words to look for, of at most ${LONGEST_QUERY} characters in all.`
    throw new ForgeError('bad-argument', message, { kind: 'usage' })
  }
  const given = phrase.split(/\s+/)
  const words = [...new Set(given.flatMap(piecesOf))]
  const telling = words.toSorted((a, b) => Buffer.byteLength(b) - Buffer.byteLength(a))
  return {
    words,
    inText: words.map((word) => new RegExp(literal(word), 'giu')),
    inBytes: telling.map((word) => new RegExp([...word].slice(0, ANCHOR).map(bytesFor).join(''), 'i')),
    unsplit: given.filter((word) => !words.includes(word)).map((word) => new RegExp(literal(word), 'iu')),
    phrase: new RegExp(literal(phrase).replace(/\s+/g, '\\s+'), 'iu'),
  }
}
