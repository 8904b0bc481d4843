import { expect, test } from 'vitest'
import { estimateText } from '../src/index.ts'

test.each([
  ['word', 0.234 + 4 * 0.191],
  ['camelCase', 2 * 0.234 + 9 * 0.191],
  ['HTTP', 0.234 + 4 * 0.191],
  ['a b', 2 * (0.234 + 0.191)],
  ['\n      42;', 1.11 + 0.607 + 2 * 0.868 + 0.695],
  ['上下文', 3 * 1.03],
  ['é', 0.679],
  ['', 0],
])('weighs %j by its classes of characters', (text, tokens) => {
  expect(estimateText(text, 'claude-4.6')).toBeCloseTo(tokens, 3)
})
