// A Claude Code session does not record where its requests went. So the hook notes that, in the session's launch.
import { existsSync } from 'node:fs'
import { type ForgeError, forgeError } from '@forge/messages'
import { hashOf, type JsonObject, stringOf } from '@forge/system'
import { endpointOf, otherEndpoint, shownEndpoint } from '../endpoint.ts'
import type { Launch } from '../launch.ts'
import { canonicalName, modelOf } from '../models.ts'
import { objectAt } from '../records.ts'
import type { Host, Route } from '../runtime.ts'
import { settingsAt } from '../settings.ts'
import { controlQuery } from './headless.ts'
import { type ClientSettings, isOn, readSettings, statePath } from './settings.ts'
import { defaultModel, MODEL_VARIABLES } from './window-settings.ts'

const CLOUDS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'MANTLE']
const ANTHROPIC = 'https://api.anthropic.com'

/** Names where requests go, unless that is Anthropic. A gateway may choose the vendor by a header, so those count too. */
export function providerIn(env: JsonObject): string | undefined {
  const cloud = CLOUDS.find((name) => isOn(env[`CLAUDE_CODE_USE_${name}`]))
  const endpoint = endpointOf(env[cloud ? `ANTHROPIC_${cloud}_BASE_URL` : 'ANTHROPIC_BASE_URL'])
  if (!endpoint || endpoint === ANTHROPIC) return cloud?.toLowerCase()
  return env.ANTHROPIC_CUSTOM_HEADERS ? `${endpoint}#${hashOf(`${env.ANTHROPIC_CUSTOM_HEADERS}`)}` : endpoint
}

/** The host of a new client, which also takes variables from its state file. That is too large for a hook to read. */
export function hostOfNewRun(host: Host): Host {
  return { ...host, env: { ...host.env, ...(objectAt(settingsAt(statePath(host)).values, 'env') as Host['env']) } }
}

function isClaude(model: string): boolean {
  return modelOf(model).vendor === 'anthropic'
}

/** With no launch on record, only the models can show that a run from here is set up for another provider. */
function modelsDisagree(settings: ClientSettings, model: string, answered: string): boolean {
  if (providerIn(settings.env) === undefined) return !isClaude(model) || !isClaude(answered || model)
  const named = [settings.values.model, ...MODEL_VARIABLES.map((name) => settings.env[name])]
  return !named.some((id) => canonicalName(`${id}`) === canonicalName(model)) && !isClaude(defaultModel(settings))
}

/** Why a run with these variables would not reach the provider that `launch` names, if it would not. */
export function otherProvider(env: JsonObject, launch: Launch): ForgeError | undefined {
  return otherEndpoint(launch.provider, providerIn(env), ANTHROPIC)
}

export function profileOf(launch: Launch | undefined): string | undefined {
  const profile = stringOf(launch?.profile)
  return profile && existsSync(profile) ? profile : undefined
}

/** The client passes over a whole file for one value of the wrong type, and its provider with it. */
function settingsCheck({ env }: Host, settings: ClientSettings, profile: string | undefined): Route['check'] {
  if (!settings.layers.some(({ values }) => providerIn(objectAt(values, 'env')))) return undefined
  const { answerIn, ...query } = controlQuery({ subtype: 'get_settings' }, profile)
  const problemIn = (stdout: string): ForgeError | undefined => {
    const answer = answerIn(stdout)
    const inForce = { ...env, ...objectAt(objectAt(answer, 'effective'), 'env') }
    const isIgnored = answer.effective !== undefined && providerIn(inForce) !== providerIn(settings.env)
    return isIgnored
      ? forgeError('other-provider/ignored', { here: shownEndpoint(providerIn(inForce), ANTHROPIC) })
      : undefined
  }
  return { ...query, problemIn }
}

/** `requested` is the model that the client announced, and `answered` the one in the last reply. */
export function routeOf(
  shell: Host,
  project: string | undefined,
  launch: Launch | undefined,
  { requested, answered }: { requested: string | undefined; answered: string },
): Route {
  const host = hostOfNewRun(shell)
  const profile = profileOf(launch)
  const settings = readSettings(host, project, { profile })
  // Behind a router the model's name chooses the vendor, and a resume restores only Claude's.
  const isNeededToResume =
    !!requested && !isClaude(requested) && canonicalName(requested) !== canonicalName(defaultModel(settings))
  const route = { profile, model: requested, isNeededToResume, check: settingsCheck(host, settings, profile) }
  if (launch) return { ...route, problem: otherProvider(settings.env, launch) }
  const model = requested ?? answered
  if (!model || !modelsDisagree(settings, model, answered)) return route
  const here = shownEndpoint(providerIn(settings.env), ANTHROPIC)
  return { ...route, problem: forgeError('other-provider/model', { model: answered || model, here }) }
}
