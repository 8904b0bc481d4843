import { positive } from '../records.ts'
import type { Window, WindowHints } from '../runtime.ts'
import { configFiles } from './config.ts'

/** Codex reports 95% of a model's window, and compacts at 90% of it. */
const REPORTED = 0.95
const COMPACTS = 0.9
const LARGEST = 400_000
const GUESS = 200_000

export function codexWindow(home: string, project: string | undefined, { configured, reported }: WindowHints): Window {
  const config = Object.assign({}, ...configFiles(home, project).map(({ values }) => values))
  const set = positive(config.model_context_window)
  // What it reports already follows that setting, and also a profile or a flag, which Forge cannot see.
  const usable = configured ?? reported ?? (set ? Math.floor(set * REPORTED) : GUESS)
  const compactsAt = Math.min(
    Math.round((usable / REPORTED) * COMPACTS),
    positive(config.model_auto_compact_token_limit) ?? usable,
  )
  if (configured) return { tokens: configured, source: 'config', compactsAt }
  if (set && usable === Math.floor(set * REPORTED)) return { tokens: usable, source: 'runtime-settings', compactsAt }
  return { tokens: Math.min(usable, LARGEST), source: reported ? 'reported' : 'default', compactsAt }
}
