import { expect, test } from 'vitest'
import { replayable } from '../src/replay.ts'

function counting(length, failAt = -1) {
  const state = { starts: 0 }
  const items = replayable(function* () {
    state.starts++
    for (let index = 0; index < length; index++) {
      if (index === failAt) throw new Error('damaged')
      yield index
    }
  })
  return { state, items }
}

test('short reads and one long read share a single pass', () => {
  const { state, items } = counting(40)
  const [first] = items()
  const [, second] = items()
  expect([first, second, [...items()].length, state.starts]).toEqual([0, 1, 40, 1])
})

test.each([0, 3, 12, 13, 40])('every reader of %d items gets them all', (length) => {
  const { items } = counting(length)
  const all = Array.from({ length }, (_, index) => index)
  expect([[...items()], [...items()], [...items()]]).toEqual([all, all, all])
})

test('a failure reaches every reader, and is not taken for the end', () => {
  const { items } = counting(40, 2)
  expect(() => [...items()]).toThrow('damaged')
  expect(() => [...items()]).toThrow('damaged')
})
