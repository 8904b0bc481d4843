/** Enough for the model, the context size and the latest prompt of most sessions. */
const REMEMBERED = 12

/**
 * Lets several readers start from the beginning of a costly sequence. Most want only its first few items, so those are
 * remembered. The first reader to go further carries on from there, and any later one starts the sequence afresh.
 */
export function replayable<T>(start: () => Iterator<T, void>): () => Generator<T, void> {
  const first: T[] = []
  let shared: Iterator<T, void> | undefined
  return function* () {
    let own: Iterator<T, void> | undefined
    for (let index = 0; ; index++) {
      if (index < first.length) {
        yield first[index] as T
        continue
      }
      const iterator = own ?? shared ?? advanced(start(), index)
      // Put back only after `next` returns, since a generator that has thrown is finished.
      shared = own ? shared : undefined
      const next = iterator.next()
      if (index < REMEMBERED) shared = iterator
      else own = iterator
      if (next.done) return
      if (index < REMEMBERED) first.push(next.value)
      yield next.value
    }
  }
}

function advanced<T>(iterator: Iterator<T, void>, count: number): Iterator<T, void> {
  for (let skipped = 0; skipped < count; skipped++) iterator.next()
  return iterator
}
