import { configPath, type KeyName, loadConfig, type ProcessContext, settingsInText, Workspace } from '@forge/config'
import { forgeError, listed, say } from '@forge/messages'
import type { SettingsEdit } from '@forge/runtimes'
import { editSettingsFile } from './editing/settings-file.ts'
import { editToml } from './editing/toml-text.ts'

/** `coding` is the defaults. */
const PRESETS = {
  coding: {},
  companion: { 'handoff.summary_budget': 30_000, 'handoff.expires_days': 0, 'gate.threshold': 0.4 },
} satisfies Record<string, Partial<Record<KeyName, number>>>

export type Preset = keyof typeof PRESETS

/** The preset is `companion` while any of its settings is unchanged, since people tune the others. */
export function currentPreset(request: ProcessContext = {}): Preset {
  const { home, env } = new Workspace(request)
  const { config } = loadConfig(home, env)
  return Object.entries(PRESETS.companion).some(([key, value]) => config[key as KeyName] === value)
    ? 'companion'
    : 'coding'
}

/** Writes a preset's settings, and removes those of another preset unless the user has changed them since. */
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
    const changes = keys.map((key) =>
      say('init/setting', { key, value: own[key]?.toString(), was: settings.get(key)?.toString() }),
    )
    const text = keys.reduce((before, key) => {
      const edited = editToml(before, { place: key.split('.') as SettingsEdit['place'], value: own[key] })
      if (edited === undefined) throw forgeError('bad-config/form', { path, changes: listed(changes) })
      return edited
    }, before)
    return { text, facts: { path, changes } }
  })
}
