import { resolve } from 'node:path'
import { type JsonObject, parseObject } from '@forge/system'
import type { Launch } from '../launch.ts'
import { argumentsOf, flagIn } from '../processes.ts'
import { objectAt } from '../records.ts'
import type { Host } from '../runtime.ts'
import { providerIn } from './provider.ts'
import { ownEnvironment, readSettings } from './settings.ts'
import { MODEL_VARIABLES, WINDOW_VARIABLES } from './window-settings.ts'

const WINDOW_KEYS = ['autoCompactWindow', 'autoCompactEnabled', 'modelSettings']

function picked(from: JsonObject, keys: string[]): JsonObject | undefined {
  const entries = keys.filter((key) => from[key] !== undefined).map((key) => [key, from[key]])
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

/**
 * Where the client's requests go, and those of its flags and variables that bear on the window. Settings that were
 * given as JSON may hold a key, so only the window's are taken from them.
 */
export function launchOf(host: Host, project: string, processId: number | undefined): Launch {
  const args = argumentsOf(processId)
  const given = flagIn(args, '--settings')
  const inline = given?.trimStart().startsWith('{') ? (parseObject(given) ?? {}) : undefined
  const profile = given && !inline ? resolve(project, given) : undefined
  const settings = readSettings(host, project, { profile })
  const isInFiles = (name: string): boolean => settings.layers.some(({ values }) => name in objectAt(values, 'env'))
  const variables = [...WINDOW_VARIABLES, ...MODEL_VARIABLES].filter((name) => !isInFiles(name))
  const launch = {
    // The client has put its settings' variables in this environment, and the files may have changed since.
    provider: providerIn({ ...settings.env, ...host.env }),
    profile,
    autocompact: flagIn(args, '--autocompact'),
    settings: inline && picked(inline, WINDOW_KEYS),
    env: picked(ownEnvironment(host), variables),
  }
  return picked(launch, Object.keys(launch)) ?? {}
}
