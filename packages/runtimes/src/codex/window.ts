import { GUESS, listedSize, type Size, USUAL_WINDOW, withinOverflow } from '../model-size.ts'
import { positive } from '../records.ts'
import type { Window, WindowHints } from '../runtime.ts'
import type { SettingsFile } from '../settings.ts'

/** Codex reports 95% of a model's window, and compacts at 90% of it. */
const REPORTED = 0.95
const COMPACTS = 0.9
/** What it reports for most of OpenAI's models, and for every model that it doesn't know. */
const FALLBACK = 258_400
const OWN_MODELS = /^$|\b(gpt-([5-9]|\d\d)|codex)/

function sizeOf(model: string, set: number | undefined, hints: WindowHints): Size {
  const { configured, reported } = hints
  if (configured) return { tokens: configured, source: 'config' }
  const stated = set && Math.floor(set * REPORTED)
  if (stated && stated === (reported ?? stated))
    return withinOverflow({ tokens: stated, source: 'runtime-settings' }, hints)
  const listed = OWN_MODELS.test(model) ? undefined : listedSize(model)
  // Any other figure follows a catalogue or a flag, which Forge cannot see.
  const isFallback = (reported ?? FALLBACK) === FALLBACK
  if (listed && isFallback && listed.tokens < FALLBACK) return withinOverflow(listed, hints)
  return withinOverflow(reported ? { tokens: Math.min(reported, USUAL_WINDOW), source: 'reported' } : GUESS, hints)
}

/** With no `model`, it is the configured one. */
export function codexWindow(files: SettingsFile[], model: string | undefined, hints: WindowHints): Window {
  const config = Object.assign({}, ...files.map(({ values }) => values))
  const id = model ?? `${config.model ?? ''}`
  const size = sizeOf(id, positive(config.model_context_window), hints)
  const isCodexOwn = size.source !== 'model' && size.source !== 'usage'
  const usable = size.source === 'reported' ? (hints.reported ?? size.tokens) : size.tokens
  const full = Math.round((isCodexOwn ? usable / REPORTED : usable) * COMPACTS)
  const mayBeGuess = size.source === 'reported' && size.tokens === FALLBACK && !OWN_MODELS.test(id) && !listedSize(id)
  return { ...size, mayBeGuess, compactsAt: Math.min(full, positive(config.model_auto_compact_token_limit) ?? full) }
}
