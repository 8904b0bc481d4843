import { forgeError } from '@forge/messages'
import { isRecord, type JsonObject } from '@forge/system'
import { objectAt } from '../records.ts'
import { configAt, withOwnProfile } from './config.ts'
import { chosenIn } from './provider.ts'

const KEYS = [
  'model',
  'openai_base_url',
  'chatgpt_base_url',
  'oss_provider',
  'model_catalog_json',
  'cli_auth_credentials_store',
]
const SECRET_NAME = /key|token|secret|sig|pass/i

function toml(value: unknown): string {
  if (!isRecord(value)) return JSON.stringify(value)
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}=${toml(item)}`)
    .join(',')}}`
}

/** A secret must not show in a list of processes, so Codex is told to take it from a variable. */
function withSecretsApart(provider: JsonObject): { table: JsonObject; env: Record<string, string> } {
  const { experimental_bearer_token: token, http_headers: _, ...table } = provider
  const env: Record<string, string> = {}
  const variableFor = (secret: unknown): string => {
    const name = `FORGE_PROVIDER_VALUE_${Object.keys(env).length}`
    env[name] = `${secret}`
    return name
  }
  if (token !== undefined) table.env_key ??= variableFor(token)
  const headers = Object.entries(objectAt(provider, 'http_headers')).map(([name, value]) => [name, variableFor(value)])
  if (headers.length > 0)
    table.env_http_headers = { ...Object.fromEntries(headers), ...objectAt(provider, 'env_http_headers') }
  return { table, env }
}

/** The user's model and provider as `-c` settings, for a run that ignores the rest of their config. */
export function providerSettings(home: string): { settings: string[]; env: Record<string, string> } {
  const { path, values: stored, problem } = configAt(home)
  if (problem) throw forgeError('other-provider/unreadable', { cause: problem })
  const values = withOwnProfile(stored)
  const chosen = chosenIn(values)
  const provider = objectAt(objectAt(values, 'model_providers'), chosen)
  const [secret] = Object.keys(objectAt(provider, 'query_params')).filter((name) => SECRET_NAME.test(name))
  if (secret) throw forgeError('other-provider/secret', { name: secret, path })
  const { table, env } = withSecretsApart(provider)
  // A dot in the name would part the key of a setting.
  const name = chosen.replaceAll('.', '-')
  const settings = [
    ...KEYS.map((key) => [key, values[key]]),
    ['model_provider', values.model_provider && name],
    ...Object.entries(table).map(([key, value]) => [`model_providers.${name}.${key}`, value]),
  ]
  return { settings: settings.flatMap(([key, value]) => (value === undefined ? [] : `${key}=${toml(value)}`)), env }
}
