import { eachMatch, fold, matchIn, queryOf } from '@forge/search'
import type { JSX } from 'preact'

/** A text with a query's words marked. The mark at the best match gets `bestId`. */
export function marked(text: string, query: string, bestId?: string): (string | JSX.Element)[] {
  const folded = fold(text)
  const best = bestId === undefined ? undefined : matchIn(text, queryOf(query))?.at
  const flags = Array<string>(text.length).fill('0')
  for (const term of queryOf(query).terms) {
    eachMatch(term, folded, (at) => {
      const word = fold(term.word)
      // Another form of the word is marked to its end.
      const length = folded.startsWith(word, at) ? word.length : (/^\p{L}+/u.exec(folded.slice(at))?.[0].length ?? 0)
      flags.fill('1', at, at + length)
    })
  }
  return [...flags.join('').matchAll(/0+|1+/g)].map(({ 0: run, index }) => {
    const piece = text.slice(index, index + run.length)
    const isBest = best !== undefined && best >= index && best < index + run.length
    return run[0] === '1' ? (
      <mark key={index} id={isBest ? bestId : undefined}>
        {piece}
      </mark>
    ) : (
      piece
    )
  })
}
