import { LARGE_WINDOW, SMALL_WINDOW, USUAL_WINDOW, windowsOf } from '../models.ts'
import { positive } from '../records.ts'
import type { Window, WindowHints } from '../runtime.ts'
import type { Settings } from '../settings.ts'

const COMPACTION_BUFFER = 33_000
const OUTPUT_RESERVE = 20_000
const LEAST_WINDOW = 100_000

export interface WindowFacts extends WindowHints {
  model: string
  /** The id as the client told it to the model, which alone keeps a `[1m]` suffix. */
  announcedModel: () => string | undefined
  settings: Settings
}

type Size = Pick<Window, 'tokens' | 'source'>

function hasLongSuffix({ model, announcedModel, settings }: WindowFacts): boolean {
  const chosen = `${announcedModel() ?? settings.env.ANTHROPIC_MODEL ?? settings.values.model ?? ''}`
  return /\[1m\]$/i.test(chosen) && model.includes(chosen.slice(0, -'[1m]'.length))
}

/** The window by the model alone, and the most that a setting could make it. */
function byModel(facts: WindowFacts): Size & { capacity: number } {
  const { reported, observed = 0 } = facts
  // If the client has reported its window, the file need not be searched for the suffix.
  const known = windowsOf(facts.model, () => (reported === undefined ? hasLongSuffix(facts) : reported > SMALL_WINDOW))
  if (observed > (known?.capacity ?? reported ?? SMALL_WINDOW))
    return { tokens: known ? LARGE_WINDOW : USUAL_WINDOW, capacity: LARGE_WINDOW, source: 'usage' }
  if (known) return { tokens: known.window, capacity: known.capacity, source: 'model' }
  if (reported) return { tokens: Math.min(reported, USUAL_WINDOW), capacity: reported, source: 'reported' }
  return { tokens: SMALL_WINDOW, capacity: LARGE_WINDOW, source: 'default' }
}

function sizeOf(facts: WindowFacts): Size {
  const { configured, settings } = facts
  if (configured !== undefined) return { tokens: configured, source: 'config' }
  const { capacity, ...size } = byModel(facts)
  const forcedSmall = /^(1|true)$/i.test(`${settings.env.CLAUDE_CODE_DISABLE_1M_CONTEXT}`)
  const set = positive(settings.env.CLAUDE_CODE_AUTO_COMPACT_WINDOW) ?? positive(settings.values.autoCompactWindow)
  if (set === undefined && !forcedSmall) return size
  const tokens = Math.min(Math.max(set ?? capacity, LEAST_WINDOW), forcedSmall ? SMALL_WINDOW : capacity)
  return { tokens, source: 'runtime-settings' }
}

function fromSettings(facts: WindowFacts): Window {
  const size = sizeOf(facts)
  const percent = positive(facts.settings.env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) ?? 100
  const lowered = Math.floor(((size.tokens - OUTPUT_RESERVE) * percent) / 100)
  // The floor is for a configured window smaller than any that the client uses.
  return { ...size, compactsAt: Math.max(Math.min(size.tokens - COMPACTION_BUFFER, lowered), 0) || size.tokens }
}

export function windowOf(facts: WindowFacts): Window {
  const own = fromSettings(facts)
  const { live } = facts
  if (!live) return own
  if (own.source === 'config') return { ...own, compactsAt: Math.min(own.compactsAt, live.compactsAt) }
  // The client stretches its window for a session that starts large, which is no reason to let one grow that far.
  const tokens = Math.min(live.tokens, Math.max(own.tokens, USUAL_WINDOW))
  return { tokens, source: 'runtime', compactsAt: live.compactsAt }
}
