import { fuzzing } from '@forge/testkit'
import fc from 'fast-check'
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

const TOKENIZERS = ['claude-4.6', 'claude-4.7', 'openai']
const PROSE = 'The agent writes its own handoff while it still remembers, and goes on with the latest turns. '
const CODE = 'for (const [index, row] of rows.entries()) {\n  total[index] += row.size * 2\n}\n'

// Wide bands around the rules of thumb: about four characters of English to a token, and about one of Chinese.
test.each(TOKENIZERS)('%s puts prose, code and Chinese in their usual order and range', (tokenizer) => {
  const [prose, code, chinese] = [PROSE, CODE, '助手趁着还记得的时候写下交接，然后带着最近的对话继续。'].map(
    (text) => text.length / estimateText(text, tokenizer),
  )
  expect([prose > 2.8 && prose < 5.5, code > 1.5 && code < prose, chinese > 0.7 && chinese < 1.5]).toEqual([
    true,
    true,
    true,
  ])
})

test('a text costs no less than its start, and its lines cost together what they cost apart', () => {
  const text = fc.string({ unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...'aB1 .\t')) })
  const property = fc.property(text, text, fc.constantFrom(...TOKENIZERS), (first, second, tokenizer) => {
    const cost = (part) => estimateText(part, tokenizer)
    expect(cost(first + second)).toBeGreaterThanOrEqual(cost(first))
    expect(cost(`${first}\n${second}`)).toBeCloseTo(cost(`${first}\n`) + cost(second), 6)
  })
  fc.assert(property, fuzzing(500))
})
