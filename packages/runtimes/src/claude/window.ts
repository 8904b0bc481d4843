// The window that Forge goes by: the client's, or what the model holds where that is less.
import { corrected, GUESS, listedSize, type Size, USUAL_WINDOW, withinOverflow } from '../model-size.ts'
import { claudeVersionOf } from '../models.ts'
import { positive } from '../records.ts'
import type { Window } from '../runtime.ts'
import { clientWindow, requestedModel, statedToClient, type WindowFacts } from './client-window.ts'
import type { ClientSettings } from './settings.ts'
import { hasStatedSuffix, tokensIn } from './window-settings.ts'

const OUTPUT_RESERVE = 20_000
const COMPACTION_BUFFER = 13_000

/** What another vendor's model holds. Undefined for Claude, and where the user's word to the client is all there is. */
function foreignSize(requested: string, isWindowSet: boolean, facts: WindowFacts): Size | undefined {
  const { model, settings } = facts
  if (claudeVersionOf(model || requested) || statedToClient(facts) || hasStatedSuffix(settings, requested))
    return undefined
  const stated = tokensIn(settings.env.CLAUDE_CODE_MAX_CONTEXT_TOKENS)
  if (stated) return withinOverflow({ tokens: stated, source: 'runtime-settings' }, facts)
  const listed = listedSize(model) ?? listedSize(requested)
  return isWindowSet && !listed ? undefined : corrected(listed ?? GUESS, facts)
}

function sizeOf(facts: WindowFacts): Size & { isBelowClient: boolean } {
  const requested = requestedModel(facts)
  const { isSet, ...client } = clientWindow(requested, facts)
  const foreign = foreignSize(requested, isSet, facts)
  const { configured } = facts
  if (configured !== undefined)
    return { tokens: configured, source: 'config', isBelowClient: foreign !== undefined && configured < client.tokens }
  const size = foreign && foreign.tokens <= client.tokens ? foreign : withinOverflow(client, facts)
  return { ...size, isBelowClient: size.tokens < client.tokens }
}

function compactionPointOf(tokens: number, { env }: ClientSettings): number {
  const usable = tokens - Math.min(tokensIn(env.CLAUDE_CODE_MAX_OUTPUT_TOKENS) ?? OUTPUT_RESERVE, OUTPUT_RESERVE)
  const lowered = Math.floor((usable * (positive(env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE) ?? 100)) / 100)
  // The floor is for a window that is smaller than the client's reserves.
  return Math.max(Math.min(usable - COMPACTION_BUFFER, lowered), 0) || tokens
}

export function windowOf(facts: WindowFacts): Window {
  const { isBelowClient, isInputAlone, ...size } = sizeOf(facts)
  const whole = size.tokens + (isInputAlone ? OUTPUT_RESERVE : 0)
  const compactsAt = compactionPointOf(whole, facts.settings)
  const own: Window = { ...size, compactsAt, windowToSet: isBelowClient ? whole : undefined }
  const { live } = facts
  if (!live) return own
  if (own.source === 'config' || (isBelowClient && live.tokens >= own.tokens))
    return { ...own, compactsAt: Math.min(own.compactsAt, live.compactsAt) }
  // The client stretches its window for a session that starts large, which is no reason to let one grow that far.
  const tokens = Math.min(live.tokens, Math.max(own.tokens, USUAL_WINDOW))
  return { tokens, source: 'runtime', compactsAt: live.compactsAt }
}
