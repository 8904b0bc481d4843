import { isRecord, type JsonObject } from '@forge/system'
import type { Usage } from '@forge/transcript'
import { LEAST_CONTEXT, objectAt } from '../records.ts'

export const ZERO_USAGE = {
  input_tokens: 0,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
  output_tokens: 0,
}

function countOf(value: unknown): number {
  return typeof value === 'number' ? value : 0
}

function inputOf(usage: JsonObject): number {
  return (
    countOf(usage.input_tokens) + countOf(usage.cache_creation_input_tokens) + countOf(usage.cache_read_input_tokens)
  )
}

function zeroed(counts: JsonObject): JsonObject {
  const copy = { ...counts }
  for (const name in copy) copy[name] = 0
  return copy
}

/** The context sizes in a reply row, unless they are absent, zeroed or a placeholder. */
export function usageOf(record: JsonObject): Usage | undefined {
  const message = objectAt(record, 'message')
  const usage = objectAt(message, 'usage')
  if (inputOf(usage) < LEAST_CONTEXT) return undefined
  // A reply that consulted an advisor made several requests, and its totals count the context once for each.
  const requests = (Array.isArray(usage.iterations) ? usage.iterations : [])
    .filter(isRecord)
    .filter((iteration) => iteration.type === 'message')
  const last = requests.at(-1) ?? usage
  return {
    before: inputOf(requests[0] ?? usage),
    after: inputOf(last) + countOf(last.output_tokens),
    series: `${message.model} ${record.version}`,
  }
}

/** Claude Code trusts the last non-zero usage, so a stale count would compact the new session at once. */
export function withoutUsage(record: JsonObject): JsonObject {
  const message = objectAt(record, 'message')
  if (!isRecord(message.usage)) return record
  const usage: JsonObject = { ...message.usage, ...ZERO_USAGE }
  if (usage.iterations) usage.iterations = []
  if (isRecord(usage.cache_creation)) usage.cache_creation = zeroed(usage.cache_creation)
  if (isRecord(usage.output_tokens_details)) usage.output_tokens_details = zeroed(usage.output_tokens_details)
  return { ...record, message: { ...message, usage } }
}
