import { join } from 'node:path'
import { ForgeError, isRecord, type JsonObject, readText, type Warning } from '@forge/transcript'
import { parse, TomlError } from 'smol-toml'
import { type Config, KEYS } from './keys.ts'
import { problemWith } from './values.ts'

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

/** Each setting from the environment, else the file, else its default. */
export function loadConfig(
  home: string,
  env: Readonly<Record<string, string | undefined>>,
): { config: Config; warnings: Warning[] } {
  const path = join(home, 'config.toml')
  const inFile = flattened(readToml(path))
  const entries = Object.entries(KEYS).map(([name, { kind, fallback }]) => {
    const variable = `FORGE_${name.replace('.', '_').toUpperCase()}`
    const [where, given] = env[variable] ? [variable, env[variable]] : [`${name} in ${path}`, inFile.get(name)]
    if (given === undefined) return [name, fallback]
    const value = kind.read(given)
    if (value === undefined) throw new ForgeError('bad-config', problemWith(kind, where, given))
    return [name, value]
  })
  const warnings = [...inFile.keys()]
    .filter((name) => !Object.hasOwn(KEYS, name))
    .map((name) => ({ code: 'unknown-setting', message: `${path} sets ${name}, which is not a setting of Forge's.` }))
  return { config: Object.fromEntries(entries) as Config, warnings }
}
