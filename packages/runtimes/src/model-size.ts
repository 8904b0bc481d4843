// What a model holds, where its runtime doesn't know.
import { names } from './model-table.json'
import type { Window, WindowHints } from './runtime.ts'

export const SMALL_WINDOW = 200_000
export const USUAL_WINDOW = 400_000
export const LARGE_WINDOW = 1_000_000
/** Hosts of one model differ by this much, so a context that is only so far past its size does not disprove it. */
const SLACK = 1.1
/** An overflow or an automatic compaction below this share of the window came early. */
const EARLY = 0.8

/** `isInputAlone`: it was estimated from a refused request, and leaves out the room that the API keeps for the reply. */
export type Size = Pick<Window, 'tokens' | 'source'> & { isInputAlone?: boolean }

export const GUESS: Size = { tokens: SMALL_WINDOW, source: 'default' }

/** Without a host's or router's prefix, a tag, or the differences between `4.6`, `4_6` and `4-6`. */
function tableName(id: string): string {
  return id
    .toLowerCase()
    .replace(/^.*[/,]|:.*$|\[1m\]$/g, '')
    .replace(/[._]/g, '-')
}

/** The size of another vendor's model in the table that `npm run models` writes, up to the usual window. */
export function listedSize(id: string): Size | undefined {
  const name = tableName(id)
  for (const wanted of [name, name.replace(/-(latest|preview|\d{4}|\d{6}|\d{8}|\d{4}-\d\d-\d\d)$/, '')]) {
    const [tokens] = Object.entries(names).find(([, listed]) => ` ${listed} `.includes(` ${wanted} `)) ?? []
    if (tokens) return { tokens: Math.min(Number(tokens), USUAL_WINDOW), source: 'model' }
  }
  return undefined
}

/** A size that the runtime or the user has stated, unless the API has refused less than that. */
export function withinOverflow(size: Size, { overflow, observed = 0 }: WindowHints): Size {
  if (!overflow || overflow.tokens >= size.tokens || observed > overflow.tokens * SLACK) return size
  if (overflow.basis === 'stated') return { tokens: overflow.tokens, source: 'usage' }
  // A request that was past the known size anyway shows nothing new, nor does a compaction that came near it.
  const isNews = overflow.tokens < size.tokens * EARLY && (overflow.basis === 'estimated' || size.source === 'default')
  return isNews ? { tokens: overflow.tokens, source: 'usage', isInputAlone: true } : size
}

/** A listed or guessed size, corrected either way by what the API has taken and refused. */
export function corrected(size: Size, hints: WindowHints): Size {
  const { overflow, observed = 0 } = hints
  if (overflow?.basis === 'stated' && observed <= overflow.tokens * SLACK)
    return { tokens: Math.min(overflow.tokens, USUAL_WINDOW), source: 'usage' }
  const isOutgrown = observed > size.tokens * (size.source === 'default' ? 1 : SLACK)
  const larger: Size = { tokens: observed > SMALL_WINDOW ? USUAL_WINDOW : SMALL_WINDOW, source: 'usage' }
  return withinOverflow(isOutgrown ? larger : size, hints)
}
