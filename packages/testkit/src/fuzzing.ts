import fc from 'fast-check'

/** A fixed seed and a few runs. `npm run fuzz` gives a new seed, and fifty times as many. */
export function fuzzing(runs: number): { seed: number; numRuns: number } {
  const seed = process.env.FORGE_FUZZ
  return seed ? { seed: Number(seed), numRuns: runs * 50 } : { seed: 1, numRuns: runs }
}

const ODD_VALUES = fc.oneof(
  fc.constantFrom(null, '', 0, -1, 1e300, true, [], {}, [null], [[]], '\ud800'),
  fc.string({ unit: 'binary' }),
  fc.dictionary(fc.constantFrom('type', 'id', 'text', 'content'), fc.oneof(fc.string(), fc.integer())),
)

/** A JSON line with one of its values, at any depth, replaced. */
function withOddValue(line: string, pick: number, value: unknown): string {
  const places: [holder: Record<string, unknown>, key: string][] = []
  try {
    const record = JSON.parse(line, function (this: Record<string, unknown>, key, found) {
      if (key) places.push([this, key])
      return found
    })
    const [holder = {}, key = ''] = places[pick % places.length] ?? []
    holder[key] = value
    return JSON.stringify(record)
  } catch {
    // An earlier edit has torn it.
    return line
  }
}

/** A file of JSON lines after a few of them are dropped, repeated, torn, replaced or given values of the wrong type. */
export function damaged(text: string): fc.Arbitrary<string> {
  const edit = fc.tuple(fc.nat(7), fc.nat(), fc.nat(), ODD_VALUES, fc.string({ unit: 'binary' }))
  return fc.array(edit, { minLength: 1, maxLength: 8 }).map((edits) => {
    const lines = text.split('\n')
    for (const [kind, first, second, value, noise] of edits) {
      const at = first % lines.length
      const line = lines[at] ?? ''
      const made = [
        [],
        [line, lines[second % lines.length] ?? ''],
        [line.slice(0, second % (line.length + 1))],
        [noise],
      ][kind]
      lines.splice(at, 1, ...(made ?? [withOddValue(line, second, value)]))
    }
    return lines.join('\n')
  })
}
