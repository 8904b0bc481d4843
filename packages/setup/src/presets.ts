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

type Value = number | boolean | undefined
type Edit = ProcessContext & { dryRun?: boolean }
type Edited = Promise<{ path: string; changes: string[] }>

/** `choose` is given the file's settings, and gives those to change. An undefined value removes one. */
function editConfig(request: Edit, choose: (settings: Map<string, unknown>) => [string, Value][]): Edited {
  const workspace = new Workspace(request)
  const path = configPath(workspace.home)
  loadConfig(workspace.home, workspace.env)
  return editSettingsFile(workspace, { path, runtime: 'forge', dryRun: request.dryRun }, (before) => {
    const settings = settingsInText(path, before)
    const edits = choose(settings)
    const changes = edits.map(([key, value]) =>
      say('init/setting', { key, value: value?.toString(), was: settings.get(key)?.toString() }),
    )
    const text = edits.reduce((before, [key, value]) => {
      const edited = editToml(before, { place: key.split('.') as SettingsEdit['place'], value })
      if (edited === undefined) throw forgeError('bad-config/form', { path, changes: listed(changes) })
      return edited
    }, before)
    return { text, facts: { path, changes } }
  })
}

/** Writes a preset's settings, and removes those of another preset unless the user has changed them since. */
export async function applyPreset(request: Edit & { preset: Preset }): Edited {
  const own: Record<string, number | undefined> = PRESETS[request.preset]
  return editConfig(request, (settings) =>
    Object.entries(PRESETS.companion)
      .filter(([key, value]) => (key in own ? settings.get(key) !== own[key] : settings.get(key) === value))
      .map(([key]) => [key, own[key]]),
  )
}

export async function turnOnAutoRecall(request: Edit): Edited {
  return editConfig(request, (settings) => (settings.get('recall.auto') === true ? [] : [['recall.auto', true]]))
}
