import { join } from 'node:path'
import { isForgeError, type JsonObject, parseObject, readText } from '@forge/transcript'
import type { Host } from '../runtime.ts'
import { objectAt } from './record.ts'

export interface Settings {
  values: JsonObject
  /** The environment as the client sees it, with the settings' `env` laid over it. */
  env: JsonObject
}

export interface SettingsFile {
  path: string
  values: JsonObject
}

export function configFolder(host: Host): string {
  return host.env.CLAUDE_CONFIG_DIR || join(host.home, '.claude')
}

// The client ignores a settings file that it cannot read, so that is also what holds for the session.
function readOne(path: string): JsonObject {
  try {
    return parseObject(readText(path) ?? '') ?? {}
  } catch (error) {
    if (isForgeError(error)) return {}
    throw error
  }
}

/** The user's settings, then the project's, then the project's local ones. */
export function settingsFiles(host: Host, project: string | undefined): SettingsFile[] {
  const inProject = project
    ? ['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name))
    : []
  return [join(configFolder(host), 'settings.json'), ...inProject].map((path) => ({ path, values: readOne(path) }))
}

export function readSettings(host: Host, project: string | undefined): Settings {
  const files = settingsFiles(host, project).map(({ values }) => values)
  return {
    values: Object.assign({}, ...files),
    env: Object.assign({ ...host.env }, ...files.map((file) => objectAt(file, 'env'))),
  }
}

/** An administrator's, where they are a file and not a device policy. */
export function managedSettings(): SettingsFile {
  const folders: Record<string, string> = {
    darwin: '/Library/Application Support/ClaudeCode',
    win32: 'C:\\Program Files\\ClaudeCode',
  }
  const path = join(folders[process.platform] ?? '/etc/claude-code', 'managed-settings.json')
  return { path, values: readOne(path) }
}

export function enablesPlugin(files: SettingsFile[]): boolean {
  const plugins = Object.assign({}, ...files.map(({ values }) => objectAt(values, 'enabledPlugins')))
  return Object.entries(plugins).some(([name, isOn]) => isOn === true && name.startsWith('forge@'))
}

export function hooksDisabledBy(files: SettingsFile[]): string | undefined {
  const deciding = files.findLast(({ values }) => values.disableAllHooks !== undefined)
  return deciding?.values.disableAllHooks === true ? `"disableAllHooks" in ${deciding.path}` : undefined
}
