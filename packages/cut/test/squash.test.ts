import { fuzzing } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { squash } from '../src/index.ts'

const MARK = /\n\[Forge: (\d+) characters of this output were left out here\.\]\n/

test('keeps the start and the end around a mark that counts the rest', () => {
  const [head, count, tail] = squash(`START${'.'.repeat(1000)}END`, 20).split(MARK)
  expect([head, count, tail]).toEqual(['START.....', '988', '.......END'])
})

test('leaves output alone that the mark would only lengthen', () => {
  expect(squash('x'.repeat(110), 100)).toBe('x'.repeat(110))
})

test('cuts between whole characters, within the limit, and only once', () => {
  const unit = fc.constantFrom('a', '😀', '👨‍👩‍👧', 'e\u0301', '字')
  const property = fc.property(
    fc.array(unit, { minLength: 400, maxLength: 600 }),
    fc.integer({ min: 1, max: 300 }),
    (units, limit) => {
      const squashed = squash(units.join(''), limit)
      const [head, , tail] = squashed.split(MARK)
      expect(units.map((_, index) => units.slice(0, index).join(''))).toContain(head)
      expect(units.map((_, index) => units.slice(index + 1).join(''))).toContain(tail)
      expect(head.length + tail.length).toBeLessThanOrEqual(limit)
      expect(squash(squashed, limit)).toBe(squashed)
    },
  )
  fc.assert(property, fuzzing(60))
})
