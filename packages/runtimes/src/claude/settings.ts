import { join } from 'node:path'
import { isForgeError, type JsonObject, parseObject, readText } from '@forge/transcript'
import type { Host } from '../runtime.ts'
import { objectAt } from './record.ts'

export interface Settings {
  values: JsonObject
  /** The environment as the client sees it, with the settings' `env` laid over it. */
  env: JsonObject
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
export function settingsFiles(host: Host, project: string | undefined): { path: string; values: JsonObject }[] {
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
