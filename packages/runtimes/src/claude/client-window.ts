// The window that Claude Code compacts by when it is left to itself, rightly or not.
import { LARGE_WINDOW, type Size, SMALL_WINDOW, USUAL_WINDOW } from '../model-size.ts'
import { canonicalName, claudeVersionOf } from '../models.ts'
import type { WindowHints } from '../runtime.ts'
import { type ClientSettings, isOn } from './settings.ts'
import { defaultModel, hasStatedSuffix, LONG_SUFFIX, setWindow, tokensIn } from './window-settings.ts'

const FIRST_LARGE_VERSION = 407

export interface WindowFacts extends WindowHints {
  /** The model that answered last, if any has. Behind a proxy it may not be the one that the client asked for. */
  model: string
  /** The id as the client told it to the model, which alone keeps a `[1m]` suffix. */
  announcedModel: () => string | undefined
  settings: ClientSettings
}

/** What the client takes a model to hold, and the window that it compacts by unless it is told otherwise. */
type Belief = Size & { capacity: number }

function believed(capacity: number, source: Size['source']): Belief {
  return { tokens: capacity, capacity, source }
}

/** The model that the client asks for. Finding that may take a search, which a new Claude model can do without. */
export function requestedModel({ model, announcedModel, live, reported, settings }: WindowFacts): string {
  const version = claudeVersionOf(model)
  if (version && version >= FIRST_LARGE_VERSION) return model
  if (version && reported) return reported > SMALL_WINDOW ? `${model}[1m]` : model
  const known = live?.model ?? announcedModel()
  if (!model || (known && !version)) return known ?? defaultModel(settings)
  const chosen = known ?? defaultModel(settings)
  return canonicalName(chosen) === canonicalName(model) ? chosen : model
}

function beliefAboutClaude(model: string, version: number, { observed = 0 }: WindowFacts): Belief {
  if (version >= FIRST_LARGE_VERSION) return { ...believed(LARGE_WINDOW, 'model'), tokens: USUAL_WINDOW }
  if (LONG_SUFFIX.test(model)) return believed(LARGE_WINDOW, 'model')
  return observed > SMALL_WINDOW ? believed(LARGE_WINDOW, 'usage') : believed(SMALL_WINDOW, 'model')
}

/** The client's guess is a million tokens, and in older versions 200,000. Any other figure that it reports was stated. */
export function statedToClient({ reported }: WindowFacts): number | undefined {
  return reported === LARGE_WINDOW || reported === SMALL_WINDOW ? undefined : reported
}

function beliefAbout(model: string, facts: WindowFacts): Belief {
  const { env } = facts.settings
  const version = claudeVersionOf(model)
  const most = tokensIn(env.CLAUDE_CODE_MAX_CONTEXT_TOKENS)
  const isKeptSmall = isOn(env.CLAUDE_CODE_DISABLE_1M_CONTEXT)
  const heedsMost = isOn(env.DISABLE_COMPACT) || (!version && (isKeptSmall || !LONG_SUFFIX.test(model)))
  if (most && heedsMost) return believed(most, 'runtime-settings')
  if (isKeptSmall) return believed(SMALL_WINDOW, 'runtime-settings')
  if (version) return beliefAboutClaude(model, version, facts)
  if (hasStatedSuffix(facts.settings, model)) return believed(LARGE_WINDOW, 'runtime-settings')
  const stated = statedToClient(facts)
  if (stated) return { ...believed(stated, 'reported'), tokens: Math.min(stated, USUAL_WINDOW) }
  return believed(facts.reported ?? LARGE_WINDOW, 'default')
}

/** `isSet`: the user has set a window for compaction, which can only lower what the client believes. */
export function clientWindow(requested: string, facts: WindowFacts): Size & { isSet: boolean } {
  const { capacity, ...usual } = beliefAbout(requested, facts)
  const set = setWindow(facts.settings, requested, facts.launch?.autocompact)
  return set ? { tokens: Math.min(set, capacity), source: 'runtime-settings', isSet: true } : { ...usual, isSet: false }
}
