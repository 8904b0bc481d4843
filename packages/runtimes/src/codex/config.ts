import { join } from 'node:path'
import { isForgeError, readText } from '@forge/transcript'
import { parse, TomlError } from 'smol-toml'
import type { SettingsFile } from '../settings.ts'

/** One that cannot be read stops Codex itself, which then says why. */
export function configAt(folder: string): SettingsFile {
  const path = join(folder, 'config.toml')
  try {
    return { path, values: parse(readText(path) ?? '') }
  } catch (error) {
    if (error instanceof TomlError || isForgeError(error)) return { path, values: {} }
    throw error
  }
}

/** The user's, then the project's. */
export function configFiles(home: string, project: string | undefined): SettingsFile[] {
  return [home, ...(project ? [join(project, '.codex')] : [])].map(configAt)
}
