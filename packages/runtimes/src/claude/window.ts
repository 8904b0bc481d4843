import type { Window } from '../runtime.ts'
import { LARGE_WINDOW, SMALL_WINDOW, windowsOf } from './models.ts'
import type { Settings } from './settings.ts'

const COMPACTION_BUFFER = 33_000
const OUTPUT_RESERVE = 20_000
const LEAST_WINDOW = 100_000

export interface WindowFacts {
  model: string
  /** The id as the client told it to the model, which alone keeps a `[1m]` suffix. */
  announcedModel: () => string | undefined
  settings: Settings
  configured: number | undefined
  observed?: number
}

function positive(value: unknown): number | undefined {
  const number = typeof value === 'string' || typeof value === 'number' ? Number(value) : 0
  return number > 0 ? number : undefined
}

function hasLongSuffix({ model, announcedModel, settings }: WindowFacts): boolean {
  const chosen = `${announcedModel() ?? settings.env.ANTHROPIC_MODEL ?? settings.values.model ?? ''}`
  return /\[1m\]$/i.test(chosen) && model.includes(chosen.slice(0, -'[1m]'.length))
}

function sizeOf(facts: WindowFacts): Pick<Window, 'tokens' | 'source'> {
  const { configured, observed = 0, settings } = facts
  if (configured !== undefined) return { tokens: configured, source: 'config' }

  const known = windowsOf(facts.model, () => hasLongSuffix(facts))
  const outgrown = observed > (known?.capacity ?? SMALL_WINDOW)
  const forcedSmall = /^(1|true)$/i.test(`${settings.env.CLAUDE_CODE_DISABLE_1M_CONTEXT}`)
  const capacity = forcedSmall ? SMALL_WINDOW : outgrown || !known ? LARGE_WINDOW : known.capacity
  const set = positive(settings.env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? positive(settings.values.autoCompactWindow)
  if (set !== undefined || forcedSmall) {
    return { tokens: Math.min(Math.max(set ?? capacity, LEAST_WINDOW), capacity), source: 'runtime-settings' }
  }
  if (outgrown) return { tokens: LARGE_WINDOW, source: 'usage' }
  return known ? { tokens: known.window, source: 'model' } : { tokens: SMALL_WINDOW, source: 'default' }
}

export function windowOf(facts: WindowFacts): Window {
  const size = sizeOf(facts)
  const percent = positive(facts.settings.env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) ?? 100
  const lowered = Math.floor(((size.tokens - OUTPUT_RESERVE) * percent) / 100)
  // The floor is for a configured window smaller than any that the client uses.
  return { ...size, compactsAt: Math.max(Math.min(size.tokens - COMPACTION_BUFFER, lowered), 0) || size.tokens }
}
