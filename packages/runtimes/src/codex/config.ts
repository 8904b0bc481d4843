import { join } from 'node:path'
import { isForgeError, say } from '@forge/messages'
import { readText } from '@forge/system'
import { parse, TomlError } from 'smol-toml'
import { objectAt } from '../records.ts'
import type { SettingsFile } from '../settings.ts'

/** Reads a folder's `config.toml`. A broken one counts as empty here, since Codex itself stops and says why. */
export function configAt(folder: string): SettingsFile & { problem?: string } {
  const path = join(folder, 'config.toml')
  try {
    return { path, values: parse(readText(path) ?? '') }
  } catch (error) {
    if (error instanceof TomlError)
      return { path, values: {}, problem: say('codex/bad-config', { path, line: error.line }) }
    if (isForgeError(error)) return { path, values: {}, problem: error.message }
    throw error
  }
}

/** The user's, then the project's. */
export function configFiles(home: string, project: string | undefined): SettingsFile[] {
  return [home, ...(project ? [join(project, '.codex')] : [])].map(configAt)
}

/** Any other key of a provider may hold a secret, which must not show in a list of processes. */
const PROVIDER_KEYS = ['name', 'base_url', 'wire_api', 'env_key', 'requires_openai_auth']

/** The user's model and provider as `-c` settings, for a run that ignores the rest of their config. */
export function providerSettings(home: string): string[] {
  const { values } = configAt(home)
  const name = `${values.model_provider}`
  const provider = objectAt(objectAt(values, 'model_providers'), name)
  const settings = [
    ...['model', 'model_provider', 'openai_base_url'].map((key) => [key, values[key]]),
    ...PROVIDER_KEYS.map((key) => [`model_providers.${name}.${key}`, provider[key]]),
  ]
  return settings.flatMap(([key, value]) => (value === undefined ? [] : `${key}=${JSON.stringify(value)}`))
}
