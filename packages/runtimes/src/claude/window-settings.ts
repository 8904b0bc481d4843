// The settings that bear on the window, read as Claude Code reads them. A test compares each with the real client.
import { isRecord } from '@forge/system'
import { canonicalName } from '../models.ts'
import { objectAt } from '../records.ts'
import { settingsAt } from '../settings.ts'
import { type ClientSettings, isOn } from './settings.ts'

const LEAST_WINDOW = 100_000
const UNITS: Record<string, number> = { k: 1000, m: 1_000_000 }
const ALIAS = /^(default|best|opusplan|opus|sonnet|haiku|fable)?(\[1m\])?$/i
const ALIAS_VARIABLES = ['OPUS', 'SONNET', 'HAIKU', 'FABLE'].map((name) => `ANTHROPIC_DEFAULT_${name}_MODEL`)
export const LONG_SUFFIX = /\[1m\]$/i

export const MODEL_VARIABLES: string[] = ['ANTHROPIC_MODEL', ...ALIAS_VARIABLES]
export const WINDOW_VARIABLES: string[] = [
  'CLAUDE_CODE_AUTO_COMPACT_WINDOW',
  'CLAUDE_CODE_MAX_CONTEXT_TOKENS',
  'CLAUDE_CODE_MAX_OUTPUT_TOKENS',
  'CLAUDE_CODE_DISABLE_1M_CONTEXT',
  'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE',
  'DISABLE_AUTO_COMPACT',
  'DISABLE_COMPACT',
]

/** A variable's or a flag's count of tokens: `150000`, `150,000`, `150k` or `0.15m`. */
export function tokensIn(value: unknown): number | undefined {
  const text = `${value}`.toLowerCase().replace(/[,_]/g, '').trim()
  const tokens = Math.round(Number.parseFloat(text) * (UNITS[/^[\d.]+([km])$/.exec(text)?.[1] ?? ''] ?? 1))
  return tokens > 0 ? tokens : undefined
}

function isValid(window: unknown): window is number {
  return Number.isInteger(window) && Number(window) >= LEAST_WINDOW
}

/** The strongest file that has a valid window decides, and within it a model's own entry. */
function windowInFiles({ layers }: ClientSettings, model: string): number | undefined {
  for (const { values } of layers.toReversed()) {
    const entries = Object.entries(objectAt(values, 'modelSettings'))
    const [, entry] = entries.find(([name]) => canonicalName(name) === canonicalName(model)) ?? []
    const own = isRecord(entry) ? entry.autoCompactWindow : undefined
    if (own === 'auto') return undefined
    const window = [own, values.autoCompactWindow].find(isValid)
    if (window) return window
  }
  return undefined
}

function compacts({ env, values, statePath }: ClientSettings): boolean {
  if (isOn(env.DISABLE_COMPACT) || isOn(env.DISABLE_AUTO_COMPACT)) return false
  return (values.autoCompactEnabled ?? settingsAt(statePath).values.autoCompactEnabled) !== false
}

/** The window that the user has set for compaction. `flag` is what followed `--autocompact`. */
export function setWindow(settings: ClientSettings, model: string, flag: unknown): number | undefined {
  const variable = tokensIn(settings.env.CLAUDE_CODE_AUTO_COMPACT_WINDOW)
  if (variable) return Math.max(variable, LEAST_WINDOW)
  const given = tokensIn(flag)
  // The flag takes a small number for thousands.
  const window = flag === undefined ? windowInFiles(settings, model) : given && (given <= 1000 ? given * 1000 : given)
  return window && compacts(settings) ? window : undefined
}

function choiceIn({ env, values }: ClientSettings): string {
  return `${env.ANTHROPIC_MODEL || values.model || ''}`
}

/** The model that a new session asks for. An alias such as `opus` stands for a new Claude, unless a variable maps it. */
export function defaultModel(settings: ClientSettings): string {
  const choice = choiceIn(settings)
  const [, name = 'opus', suffix = ''] = ALIAS.exec(choice) ?? []
  if (!ALIAS.test(choice)) return choice
  const family = { default: 'opus', best: 'opus', opusplan: 'sonnet' }[name.toLowerCase()] ?? name
  const mapped = `${settings.env[`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`] || 'claude-opus-5'}`
  return LONG_SUFFIX.test(mapped) ? mapped : mapped + suffix
}

/** Whether a model's `[1m]` is the user's. The client adds one by itself to whatever its default model is mapped to. */
export function hasStatedSuffix(settings: ClientSettings, model: string): boolean {
  const plain = model.replace(LONG_SUFFIX, '')
  const isMapped = ALIAS_VARIABLES.some((name) => settings.env[name] === plain)
  return plain !== model && (!isMapped || LONG_SUFFIX.test(choiceIn(settings)))
}
