import { isDeepStrictEqual } from 'node:util'
import { ForgeError, isForgeError } from '@forge/transcript'
import type { KeyName } from '../config/keys.ts'
import { configPath, loadConfig, settingsInText } from '../config/load.ts'
import { Places } from '../places.ts'
import type { Surroundings } from '../request.ts'
import { editSettingsFile } from './settings-file.ts'

/** `coding` is the defaults. */
const PRESETS = {
  coding: {},
  companion: { 'handoff.summary_budget': 30_000, 'handoff.expires_days': 0, 'gate.threshold': 0.4 },
} satisfies Record<string, Partial<Record<KeyName, number>>>

export type Preset = keyof typeof PRESETS

/** Sets a key, or removes it, and leaves the user's comments and order. */
function withValue(text: string, key: string, value: number | undefined): string {
  const [section, name] = key.split('.')
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const line = value === undefined ? '' : `${name} = ${value}${eol}`
  const ended = text === '' || text.endsWith('\n') ? text : text + eol
  const table = new RegExp(`(?<=^\\ufeff?|\\n)([ \\t]*\\[${section}\\][^\\n]*\\n)((?:(?![ \\t]*\\[)[^\\n]*\\n)*)`)
  if (!table.test(ended)) return line ? `${ended}${ended && eol}[${section}]${eol}${line}` : text
  return ended.replace(
    table,
    (_, heading: string, body: string) =>
      heading + line + body.replace(new RegExp(`^[ \\t]*${name}[ \\t]*=[^\\n]*\\n`, 'm'), ''),
  )
}

function holds(path: string, text: string, settings: Map<string, unknown>): boolean {
  try {
    return isDeepStrictEqual(settingsInText(path, text), settings)
  } catch (error) {
    if (!isForgeError(error)) throw error
    return false
  }
}

/** Writes a preset's settings. Those of another preset go, unless the user has since given them other values. */
export async function applyPreset(
  request: Surroundings & { preset: Preset; dryRun?: boolean },
): Promise<{ path: string; changes: string[] }> {
  const places = new Places(request)
  const path = configPath(places.home)
  loadConfig(places.home, places.env)
  const own: Record<string, number | undefined> = PRESETS[request.preset]
  return editSettingsFile(places, { path, runtime: 'forge', dryRun: request.dryRun }, (before) => {
    const settings = settingsInText(path, before)
    const keys = Object.entries(PRESETS.companion).flatMap(([key, value]) =>
      (key in own ? settings.get(key) !== own[key] : settings.get(key) === value) ? key : [],
    )
    const text = keys.reduce((edited, key) => withValue(edited, key, own[key]), before)
    for (const key of keys) key in own ? settings.set(key, own[key]) : settings.delete(key)
    const changes = keys.map((key) => `${key} = ${own[key] ?? 'its default'}`)
    if (!holds(path, text, settings))
      throw new ForgeError(
        'bad-config',
        `${path} is written in a form that Forge cannot edit. Set these by hand: ${changes.join(', ')}.`,
      )
    return { text, facts: { path, changes } }
  })
}
