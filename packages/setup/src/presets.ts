import { isDeepStrictEqual } from 'node:util'
import { configPath, type KeyName, loadConfig, type ProcessContext, settingsInText, Workspace } from '@forge/config'
import { ForgeError, isForgeError } from '@forge/messages'
import { editSettingsFile, ended, lineEndOf } from './settings-file.ts'

/** `coding` is the defaults. */
const PRESETS = {
  coding: {},
  companion: { 'handoff.summary_budget': 30_000, 'handoff.expires_days': 0, 'gate.threshold': 0.4 },
} satisfies Record<string, Partial<Record<KeyName, number>>>

export type Preset = keyof typeof PRESETS

/** Sets a key, or removes it, and leaves the user's comments and order. */
function withValue(text: string, key: string, value: number | undefined): string {
  const [section, name] = key.split('.')
  const eol = lineEndOf(text)
  const lines = ended(text).split(eol)
  const heading = lines.findIndex((line) => line.trim().startsWith(`[${section}]`))
  const setting = `${name} = ${value}`
  if (heading < 0) return value === undefined ? text : [...(text ? lines : []), `[${section}]`, setting, ''].join(eol)

  const assignment = new RegExp(`^(\\s*)${name}\\s*=[^#]*?(\\s*#.*)?$`)
  const at = lines.findIndex((line, index) => index > heading && (assignment.test(line) || /^\s*\[/.test(line)))
  const [found, indent, comment = ''] = assignment.exec(lines[at] ?? '') ?? []
  if (!found) return value === undefined ? text : lines.toSpliced(heading + 1, 0, setting).join(eol)
  const kept = value === undefined ? comment.trim() : setting + comment
  return lines.toSpliced(at, 1, ...(kept ? [indent + kept] : [])).join(eol)
}

function holds(path: string, text: string, settings: Map<string, unknown>): boolean {
  try {
    return isDeepStrictEqual(settingsInText(path, text), settings)
  } catch (error) {
    if (!isForgeError(error)) throw error
    return false
  }
}

/** A companion's settings count as that for as long as any is left, since people tune them. */
export function currentPreset(request: ProcessContext = {}): Preset {
  const { home, env } = new Workspace(request)
  const { config } = loadConfig(home, env)
  return Object.entries(PRESETS.companion).some(([key, value]) => config[key as KeyName] === value)
    ? 'companion'
    : 'coding'
}

/** Writes a preset's settings. Those of another preset go, unless the user has since given them other values. */
export async function applyPreset(
  request: ProcessContext & { preset: Preset; dryRun?: boolean },
): Promise<{ path: string; changes: string[] }> {
  const workspace = new Workspace(request)
  const path = configPath(workspace.home)
  loadConfig(workspace.home, workspace.env)
  const own: Record<string, number | undefined> = PRESETS[request.preset]
  return editSettingsFile(workspace, { path, runtime: 'forge', dryRun: request.dryRun }, (before) => {
    const settings = settingsInText(path, before)
    const keys = Object.entries(PRESETS.companion).flatMap(([key, value]) =>
      (key in own ? settings.get(key) !== own[key] : settings.get(key) === value) ? key : [],
    )
    const text = keys.reduce((edited, key) => withValue(edited, key, own[key]), before)
    const changes = keys.map(
      (key) => `${key} = ${own[key] ?? 'its default'}${settings.has(key) ? ` (was ${settings.get(key)})` : ''}`,
    )
    for (const key of keys) key in own ? settings.set(key, own[key]) : settings.delete(key)
    if (!holds(path, text, settings))
      throw new ForgeError(
        'bad-config',
        `${path} is written in a form that Forge cannot edit. Set these by hand: ${changes.join(', ')}.`,
      )
    return { text, facts: { path, changes } }
  })
}
