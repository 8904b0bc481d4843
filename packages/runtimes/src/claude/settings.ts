import { join } from 'node:path'
import { objectAt } from '../records.ts'
import type { Host } from '../runtime.ts'
import { layeredSettings, merged, type Settings, type SettingsFile, settingsAt } from '../settings.ts'

export function configFolder(host: Host): string {
  return host.env.CLAUDE_CONFIG_DIR || join(host.home, '.claude')
}

export function settingsFiles(host: Host, project: string | undefined): SettingsFile[] {
  return layeredSettings(configFolder(host), project && join(project, '.claude'))
}

export function readSettings(host: Host, project: string | undefined): Settings {
  return merged(host, settingsFiles(host, project))
}

/** The settings of an administrator, where they are a file and not a device policy. */
export function managedSettings(): SettingsFile {
  const folders: Record<string, string> = {
    darwin: '/Library/Application Support/ClaudeCode',
    win32: 'C:\\Program Files\\ClaudeCode',
  }
  return settingsAt(join(folders[process.platform] ?? '/etc/claude-code', 'managed-settings.json'))
}

export function enablesPlugin(files: SettingsFile[]): boolean {
  const plugins = Object.assign({}, ...files.map(({ values }) => objectAt(values, 'enabledPlugins')))
  return Object.entries(plugins).some(([name, isOn]) => isOn === true && name.startsWith('forge@'))
}
