// A thread records its provider by name, and not its profile. What the name means is in the user's config or a profile.
import { forgeError, listed } from '@forge/messages'
import { isRecord, type JsonObject } from '@forge/system'
import { objectAt } from '../records.ts'
import type { Route } from '../runtime.ts'
import { configAt, layered, profileAt, profileNames, withOwnProfile } from './config.ts'

const BUILT_IN = ['openai', 'ollama', 'lmstudio', 'oss', 'amazon-bedrock']

/** The user's config, alone or with a profile laid over it. */
interface Setup {
  profile: string | undefined
  values: JsonObject
}

export function chosenIn(values: JsonObject): string {
  return `${values.model_provider ?? 'openai'}`
}

/** Where a provider's requests go, or undefined when the config has no such provider. */
function addressIn(values: JsonObject, provider: string): string | undefined {
  const defined = objectAt(values, 'model_providers')[provider]
  if (isRecord(defined)) return `${defined.base_url ?? ''}`
  return BUILT_IN.includes(provider) ? `${(provider === 'openai' && values.openai_base_url) || ''}` : undefined
}

function narrowed(setups: Setup[], isLikelier: (values: JsonObject) => boolean): Setup[] {
  const likelier = setups.filter(({ values }) => isLikelier(values))
  return likelier.length > 0 ? likelier : setups
}

/** `recorded` is the thread's provider, which the oldest rollouts don't have. */
export function routeOf(home: string, recorded: string | undefined, model: string | undefined): Route {
  const user = configAt(home)
  const base = withOwnProfile(user.values)
  const profiles = profileNames(home).map((profile) => ({
    profile,
    values: layered(base, profileAt(home, profile).values),
  }))
  const all: Setup[] = [{ profile: undefined, values: base }, ...profiles]
  const providerIn = (values: JsonObject): string => recorded ?? chosenIn(values)
  const addressOf = ({ values }: Setup): string | undefined => addressIn(values, providerIn(values))
  const knowing = all.filter((setup) => addressOf(setup) !== undefined)
  const choosing = narrowed(knowing, (values) => chosenIn(values) === providerIn(values))
  const setups = narrowed(choosing, (values) => values.model === model)
  const [first] = setups
  if (user.problem || !first) {
    const problem = user.problem
      ? forgeError('other-provider/unreadable', { cause: user.problem })
      : forgeError('other-provider/undefined', { provider: providerIn(base), path: user.path })
    return { provider: recorded, model, problem }
  }
  if (new Set(setups.map(addressOf)).size > 1) {
    const files = listed(setups.map(({ profile }) => `${profile ? `${profile}.` : ''}config.toml`))
    return { provider: recorded, model, problem: forgeError('other-provider/ambiguous', { files }) }
  }
  // A profile may also widen the sandbox, so one of several is used only if the provider cannot be reached without.
  const setup = setups.length > 1 && addressOf(all[0] as Setup) === addressOf(first) ? (all[0] as Setup) : first
  return { profile: setup.profile, provider: chosenIn(setup.values) === recorded ? undefined : recorded, model }
}

export function flagsFor({ profile, provider }: Route): string[] {
  return [
    ...(profile ? ['--profile', profile] : []),
    ...(provider ? ['-c', `model_provider=${JSON.stringify(provider)}`] : []),
  ]
}
