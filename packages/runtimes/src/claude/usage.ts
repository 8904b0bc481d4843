import { isRecord, type JsonObject, type Usage } from '@forge/transcript'
import { objectAt } from './record.ts'

const INPUT = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens']

function sum(usage: JsonObject, keys: string[]): number {
  return keys.reduce((total, key) => total + (typeof usage[key] === 'number' ? usage[key] : 0), 0)
}

/** The context sizes in a reply row, unless they are absent or zeroed. */
export function usageOf(record: JsonObject): Usage | undefined {
  const message = objectAt(record, 'message')
  const usage = objectAt(message, 'usage')
  if (sum(usage, INPUT) === 0) return undefined
  // A reply that consulted an advisor made several requests, and its totals count the context once for each.
  const requests = (Array.isArray(usage.iterations) ? usage.iterations : [])
    .filter(isRecord)
    .filter((iteration) => iteration.type === 'message')
  return {
    before: sum(requests[0] ?? usage, INPUT),
    after: sum(requests.at(-1) ?? usage, [...INPUT, 'output_tokens']),
    series: `${message.model} ${record.version}`,
  }
}

/** Claude Code trusts the last non-zero usage, so a stale count would compact the new session at once. */
export function withoutUsage(record: JsonObject): JsonObject {
  const message = objectAt(record, 'message')
  if (!isRecord(message.usage)) return record
  const usage: JsonObject = { ...message.usage }
  for (const key of [...INPUT, 'output_tokens']) usage[key] = 0
  if (usage.iterations) usage.iterations = []
  for (const key of ['cache_creation', 'output_tokens_details'].filter((name) => isRecord(usage[name]))) {
    usage[key] = Object.fromEntries(Object.keys(objectAt(usage, key)).map((name) => [name, 0]))
  }
  return { ...record, message: { ...message, usage } }
}
