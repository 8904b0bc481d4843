import { join } from 'node:path'
import { say } from '@forge/messages'
import { type JsonObject, parseObject, textIfReadable } from '@forge/system'
import { objectAt } from './records.ts'
import type { Host } from './runtime.ts'

export interface Settings {
  values: JsonObject
  /** The environment as the client sees it, with the settings' `env` laid over it. */
  env: JsonObject
}

export interface SettingsFile {
  path: string
  values: JsonObject
}

// A runtime ignores a settings file that it cannot read, so that is also what holds for the session.
export function settingsAt(path: string): SettingsFile {
  return { path, values: parseObject(textIfReadable(path) ?? '') ?? {} }
}

export function hooksDisabledBy(files: SettingsFile[]): string | undefined {
  const deciding = files.findLast(({ values }) => values.disableAllHooks !== undefined)
  return deciding?.values.disableAllHooks === true
    ? say('settings/key-in-file', { key: '"disableAllHooks"', path: deciding.path })
    : undefined
}

/** The user's settings, then those in a project's own folder, then its local ones. */
export function layeredSettings(userFolder: string, projectFolder: string | undefined): SettingsFile[] {
  const inProject = projectFolder
    ? ['settings.json', 'settings.local.json'].map((name) => join(projectFolder, name))
    : []
  return [join(userFolder, 'settings.json'), ...inProject].map(settingsAt)
}

export function merged(host: Host, files: SettingsFile[]): Settings {
  return {
    values: Object.assign({}, ...files.map(({ values }) => values)),
    env: Object.assign({ ...host.env }, ...files.map(({ values }) => objectAt(values, 'env'))),
  }
}
