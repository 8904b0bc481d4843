import {
  corrected,
  GUESS,
  LARGE_WINDOW,
  listedSize,
  type Size,
  SMALL_WINDOW,
  USUAL_WINDOW,
  withinOverflow,
} from '../model-size.ts'
import { canonicalName, claudeVersionOf } from '../models.ts'
import { positive } from '../records.ts'
import type { Window, WindowHints } from '../runtime.ts'
import { type ClientSettings, isOn } from './settings.ts'
import { defaultModel, hasStatedSuffix, LONG_SUFFIX, setWindow, tokensIn } from './window-settings.ts'

const OUTPUT_RESERVE = 20_000
const COMPACTION_BUFFER = 13_000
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
function requestedModel({ model, announcedModel, live, reported, settings }: WindowFacts): string {
  const version = claudeVersionOf(model)
  if (version && version >= FIRST_LARGE_VERSION) return model
  if (version && reported) return reported > SMALL_WINDOW ? `${model}[1m]` : model
  const known = live?.model ?? announcedModel()
  if (!model || (known && !version)) return known ?? defaultModel(settings)
  const chosen = known ?? defaultModel(settings)
  return canonicalName(chosen) === canonicalName(model) ? chosen : model
}

function beliefAbout(model: string, { settings, reported, observed = 0 }: WindowFacts): Belief {
  const { env } = settings
  const version = claudeVersionOf(model)
  const stated = tokensIn(env.CLAUDE_CODE_MAX_CONTEXT_TOKENS)
  const isKeptSmall = isOn(env.CLAUDE_CODE_DISABLE_1M_CONTEXT)
  const isLong = !isKeptSmall && (version ? LONG_SUFFIX.test(model) : hasStatedSuffix(settings, model))
  if (stated && (isOn(env.DISABLE_COMPACT) || !(version || (LONG_SUFFIX.test(model) && !isKeptSmall))))
    return believed(stated, 'runtime-settings')
  if (isKeptSmall) return believed(SMALL_WINDOW, 'runtime-settings')
  if (version && version >= FIRST_LARGE_VERSION) return { ...believed(LARGE_WINDOW, 'model'), tokens: USUAL_WINDOW }
  if (isLong) return believed(LARGE_WINDOW, version ? 'model' : 'runtime-settings')
  if (version) return observed > SMALL_WINDOW ? believed(LARGE_WINDOW, 'usage') : believed(SMALL_WINDOW, 'model')
  // These two are the client's guesses: the larger today, and the smaller in older versions.
  if (!reported || reported === LARGE_WINDOW || reported === SMALL_WINDOW)
    return believed(reported ?? LARGE_WINDOW, 'default')
  return { ...believed(reported, 'reported'), tokens: Math.min(reported, USUAL_WINDOW) }
}

/** What another vendor's model holds, unless the client has been told that. */
function foreignSize(requested: string, belief: Belief, set: number | undefined, facts: WindowFacts): Size | undefined {
  const { model, settings } = facts
  if (claudeVersionOf(model || requested) || belief.source === 'reported') return undefined
  if (hasStatedSuffix(settings, requested)) return undefined
  const stated = tokensIn(settings.env.CLAUDE_CODE_MAX_CONTEXT_TOKENS)
  if (stated) return withinOverflow({ tokens: stated, source: 'runtime-settings' }, facts)
  const listed = listedSize(model) ?? listedSize(requested)
  return set && !listed ? undefined : corrected(listed ?? GUESS, facts)
}

function sizeOf(facts: WindowFacts): Size & { isBelowRuntime: boolean } {
  const requested = requestedModel(facts)
  const belief = beliefAbout(requested, facts)
  const set = setWindow(facts.settings, requested, facts.launch?.autocompact)
  const client: Size = set ? { tokens: Math.min(set, belief.capacity), source: 'runtime-settings' } : belief
  const foreign = foreignSize(requested, belief, set, facts)
  if (facts.configured !== undefined) {
    const isBelowRuntime = foreign !== undefined && facts.configured < client.tokens
    return { tokens: facts.configured, source: 'config', isBelowRuntime }
  }
  const isLimit =
    foreign &&
    (foreign.tokens < client.tokens || (foreign.tokens === client.tokens && client.source !== 'runtime-settings'))
  const { tokens, source } = isLimit ? foreign : withinOverflow(client, facts)
  return { tokens, source, isBelowRuntime: tokens < client.tokens }
}

function compactionPointOf(tokens: number, { env }: ClientSettings): number {
  const usable = tokens - Math.min(tokensIn(env.CLAUDE_CODE_MAX_OUTPUT_TOKENS) ?? OUTPUT_RESERVE, OUTPUT_RESERVE)
  const lowered = Math.floor((usable * (positive(env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) ?? 100)) / 100)
  // The floor is for a window that is smaller than the client's reserves.
  return Math.max(Math.min(usable - COMPACTION_BUFFER, lowered), 0) || tokens
}

export function windowOf(facts: WindowFacts): Window {
  const { isBelowRuntime, ...size } = sizeOf(facts)
  // An estimate from an overflow is of the input alone, so the reply's reserve has been taken from it already.
  const isInputAlone = facts.overflow?.basis !== 'stated' && facts.overflow?.tokens === size.tokens
  const whole = size.tokens + (isInputAlone ? OUTPUT_RESERVE : 0)
  const compactsAt = compactionPointOf(whole, facts.settings)
  const own: Window = { ...size, compactsAt, windowToSet: isBelowRuntime ? whole : undefined }
  const { live } = facts
  if (!live) return own
  if (own.source === 'config' || (isBelowRuntime && live.tokens >= own.tokens))
    return { ...own, compactsAt: Math.min(own.compactsAt, live.compactsAt) }
  // The client stretches its window for a session that starts large, which is no reason to let one grow that far.
  const tokens = Math.min(live.tokens, Math.max(own.tokens, USUAL_WINDOW))
  return { tokens, source: 'runtime', compactsAt: live.compactsAt }
}
