// A Claude Code session does not record where its requests went. So the hook notes that, in the session's launch.
import { existsSync } from 'node:fs'
import { type ForgeError, forgeError } from '@forge/messages'
import { hashOf, type JsonObject, stringOf } from '@forge/system'
import type { Launch } from '../launch.ts'
import { canonicalName, modelOf } from '../models.ts'
import type { Host, Route } from '../runtime.ts'
import { type ClientSettings, isOn, readSettings } from './settings.ts'
import { defaultModel, MODEL_VARIABLES } from './window-settings.ts'

const CLOUDS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'MANTLE']
const ANTHROPIC = 'https://api.anthropic.com'

/** Names where requests go, unless that is Anthropic. An address may hold a key, so all but its origin is hashed. */
export function providerIn(env: JsonObject): string | undefined {
  const cloud = CLOUDS.find((name) => isOn(env[`CLAUDE_CODE_USE_${name}`]))
  const address = stringOf(env[cloud ? `ANTHROPIC_${cloud}_BASE_URL` : 'ANTHROPIC_BASE_URL'])?.trim()
  if (!address) return cloud?.toLowerCase()
  if (!URL.canParse(address)) return `#${hashOf(address)}`
  const { origin, pathname } = new URL(address)
  const path = pathname.replace(/\/+$/, '')
  return origin === ANTHROPIC ? undefined : path ? `${origin}/…#${hashOf(path)}` : origin
}

function shown(provider: unknown): string {
  return `${provider ?? ANTHROPIC}`.replace(/(?<=.)#.*/, '')
}

function isClaude(model: string): boolean {
  return modelOf(model).vendor === 'anthropic'
}

/** With no launch on record, only the models can show that a run from here is set up for another provider. */
function modelsDisagree(host: Host, settings: ClientSettings, model: string, answered: string): boolean {
  if (providerIn(settings.env) === undefined) return !isClaude(model) || !isClaude(answered || model)
  const named = [host.env.ANTHROPIC_MODEL, settings.values.model, ...MODEL_VARIABLES.map((name) => settings.env[name])]
  if (named.some((id) => canonicalName(`${id}`) === canonicalName(model))) return false
  return !isClaude(defaultModel(settings))
}

/** Why a run with these settings is not known to reach the provider that `launch` names, if it is not. */
export function otherProvider(env: JsonObject, launch: Launch): ForgeError | undefined {
  const here = providerIn(env)
  return here === launch.provider
    ? undefined
    : forgeError('other-provider', { own: shown(launch.provider), here: shown(here) })
}

export function profileOf(launch: Launch | undefined): string | undefined {
  const profile = stringOf(launch?.profile)
  return profile && existsSync(profile) ? profile : undefined
}

/** `requested` is the model that the client announced, and `answered` the one in the last reply. */
export function routeOf(
  host: Host,
  project: string | undefined,
  launch: Launch | undefined,
  { requested, answered }: { requested: string | undefined; answered: string },
): Route {
  const profile = profileOf(launch)
  const settings = readSettings(host, project, { profile })
  if (launch) return { profile, model: requested, problem: otherProvider(settings.env, launch) }
  const model = requested ?? answered
  const here = shown(providerIn(settings.env))
  const isUnsure = model !== '' && modelsDisagree(host, settings, model, answered)
  return {
    model: requested,
    problem: isUnsure
      ? forgeError('other-provider/model', { model: isClaude(model) ? answered || model : model, here })
      : undefined,
  }
}
