import { expect, test } from 'vitest'
import { chooseTail, tailReaching } from '../src/index.ts'

const measured = (kind, id, estimate, { typed = [], ...fields } = {}) => ({
  segment: { kind, rows: [{ id, offset: 0, interjections: typed, parts: [] }], ...fields },
  estimate,
  scale: 1,
})
const prompt = (id, tokens) => measured('prompt', id, tokens, { text: id })
const step = (id, tokens, ...typed) => measured('step', id, tokens, { typed })
const compaction = (summary) => measured('compaction', summary, 0, { summary })

const idsIn = ({ body }) => body.map(({ segment }) => segment.rows[0].id)
const tailOf = (segments, retain) => chooseTail(segments.toReversed(), retain)

test('a prompt within a tenth of the retain wins over a nearer cut between steps, and one further off does not', () => {
  const turn = (tokens) => [prompt('old', 0), step('x', 5000), prompt('p', 0), step('a', tokens), step('b', 1000)]
  expect(tailOf(turn(100), 1000)).toMatchObject({ kind: 'prompt', tokens: 1100 })
  expect(tailOf(turn(110), 1000)).toMatchObject({ kind: 'step', tokens: 1000 })
})

test("a cut between steps counts the turn's prompt in its size", () => {
  const tail = tailOf([prompt('p', 500), step('a', 3000), step('b', 500), step('c', 500)], 1000)
  expect([idsIn(tail), tail.tokens, tail.missingSteps]).toEqual([['c'], 1000, 2])
})

test('what was typed during the missing steps is quoted in the order it was typed', () => {
  const steps = [step('a', 1000, 'first', 'second'), step('b', 1000, 'third'), step('c', 1000, 'kept')]
  expect(tailOf([prompt('p', 0), ...steps], 1000).interjections).toEqual(['first', 'second', 'third'])
})

test('a last prompt with no reply is not a tail by itself', () => {
  const segments = [prompt('old', 10), step('x', 1000), prompt('p', 10), step('a', 1000), prompt('unanswered', 10)]
  expect(idsIn(tailOf(segments, 10))).toEqual(['p', 'a', 'unanswered'])
})

test('a compaction belongs to the tail only if the tail reaches it', () => {
  const turn = (id) => [prompt(id, 0), step(`${id} reply`, 1000)]
  const segments = [...turn('a'), ...turn('b'), compaction('summary'), ...turn('c'), ...turn('d')]
  expect([1200, 3000].map((retain) => tailOf(segments, retain).compaction?.summary)).toEqual([undefined, 'summary'])
})

test('a tail is lengthened to reach a row only as far as the limit', () => {
  const fromEnd = [
    prompt('a', 0),
    step('x', 1000),
    prompt('b', 0),
    step('anchor', 1000),
    prompt('c', 0),
    step('z', 1000),
  ]
  fromEnd.reverse()
  expect(idsIn(tailReaching(fromEnd, 'anchor', 2000))).toEqual(['b', 'anchor', 'c', 'z'])
  expect(tailReaching(fromEnd, 'anchor', 1999)).toBeUndefined()
})

test('a long prompt that takes a tail past the limit makes it too long, though its steps would fit', () => {
  const fromEnd = [prompt('p', 900), step('x', 1000), step('anchor', 1000), step('z', 1000)].reverse()
  expect(tailReaching(fromEnd, 'anchor', 2900).tokens).toBe(2900)
  expect(tailReaching(fromEnd, 'anchor', 2500)).toBeUndefined()
})
