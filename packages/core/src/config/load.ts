import { join } from 'node:path'
import { ForgeError, isRecord, type JsonObject, readText, type Warning } from '@forge/transcript'
import { closest, distance } from 'fastest-levenshtein'
import { parse, TomlError } from 'smol-toml'
import type { Environment } from '../request.ts'
import { type Config, KEYS } from './keys.ts'
import { onOrOff, problemWith } from './values.ts'

export type { Config }

function readToml(path: string): JsonObject {
  const text = readText(path)
  try {
    return text === undefined ? {} : parse(text)
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '')
    throw new ForgeError('bad-config', `${path}, line ${error.line}: ${reason}. Correct it and try again.`, {
      cause: error,
    })
  }
}

function flattened(file: JsonObject): Map<string, unknown> {
  return new Map(
    Object.entries(file).flatMap(([section, table]): [string, unknown][] =>
      isRecord(table)
        ? Object.entries(table).map(([name, value]) => [`${section}.${name}`, value])
        : [[section, table]],
    ),
  )
}

export interface Setting {
  key: string
  value: unknown
  source: 'environment' | 'file' | 'default'
  variable: string
}

export function configPath(home: string): string {
  return join(home, 'config.toml')
}

export function hooksAreOff(env: Environment): boolean {
  return onOrOff.read(env.FORGE_HOOKS) === false
}

function variableOf(key: string): string {
  return `FORGE_${key.replace('.', '_').toUpperCase()}`
}

function unknown(where: string, name: string, known: string[]): Warning {
  const nearest = closest(name, known)
  const misplaced = known.find((key) => key.endsWith(`.${name.split('.').at(-1)}`))
  const meant = distance(name, nearest) <= 3 ? nearest : misplaced
  const next = meant ? `Did you mean ${meant}?` : '"forge config" lists the settings.'
  return { code: 'unknown-setting', message: `${where} sets ${name}, which Forge does not know. ${next}` }
}

function typos(path: string, inFile: Map<string, unknown>, env: Environment): Warning[] {
  const keys = Object.keys(KEYS)
  const variables = keys.map(variableOf)
  const sections = keys.map((key) => variableOf(key.replace(/\..*/, '.')))
  const isStray = (name: string): boolean =>
    !variables.includes(name) && sections.some((start) => name.startsWith(start))
  return [
    ...[...inFile.keys()].filter((name) => !keys.includes(name)).map((name) => unknown(path, name, keys)),
    ...Object.keys(env)
      .filter(isStray)
      .map((name) => unknown('The environment', name, variables)),
  ]
}

/** Each setting from the environment, else the file, else its default. */
export function loadConfig(
  home: string,
  env: Environment,
): { config: Config; settings: Setting[]; warnings: Warning[] } {
  const path = configPath(home)
  const inFile = flattened(readToml(path))
  const settings = Object.entries(KEYS).map(([key, { kind, fallback }]): Setting => {
    const variable = variableOf(key)
    const given = env[variable] || inFile.get(key)
    if (given === undefined) return { key, variable, value: fallback, source: 'default' }
    const value = kind.read(given)
    if (value !== undefined) return { key, variable, value, source: env[variable] ? 'environment' : 'file' }
    throw new ForgeError('bad-config', problemWith(kind, env[variable] ? variable : `${key} in ${path}`, given))
  })
  const config = Object.fromEntries(settings.map(({ key, value }) => [key, value])) as Config
  return { config, settings, warnings: typos(path, inFile, env) }
}
