import { expect, test } from 'vitest'
import { gatePoint } from '../src/index.ts'

const defaults = { tokens: undefined, threshold: 0.8, summaryBudget: 8000 }

test.each([
  [400_000, {}, 320_000, 'gate.threshold'],
  [200_000, {}, 127_000, 'compaction'],
  [400_000, { tokens: 90_000 }, 90_000, 'gate.tokens'],
  [400_000, { tokens: 390_000 }, 327_000, 'compaction'],
  [400_000, { summaryBudget: 30_000 }, 283_000, 'compaction'],
  [100_000, { summaryBudget: 30_000 }, 16_750, 'compaction'],
])('a window of %d with %j is gated at %d', (window, settings, tokens, source) => {
  expect(gatePoint({ tokens: window, compactsAt: window - 33_000 }, { ...defaults, ...settings })).toEqual({
    tokens,
    source,
  })
})
