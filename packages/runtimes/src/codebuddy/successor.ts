import type { JsonObject } from '@forge/system'
import { CLOSING_LINE, type Entry } from '@forge/transcript'
import { type ForgeMark, markFor, objectAt, squashCopy } from '../records.ts'
import type { Draft } from '../runtime.ts'
import { providerData } from './record.ts'

export function lineFields(text: string, forge: ForgeMark): JsonObject {
  const content = [{ type: 'input_text', text }]
  return { type: 'message', role: 'user', content, providerData: { isMeta: true }, forge }
}

/** A kept row with the only changes that a reload makes to one. The engine believes any of the three usages. */
function edited({ row, dropThinking, squash }: Extract<Entry, { kind: 'row' }>): JsonObject {
  const record = row.native as JsonObject
  const { usage: _usage, rawUsage: _rawUsage, ...data } = providerData(record)
  const { usage: _plainUsage, ...message } = objectAt(record, 'message')
  const kept: JsonObject = { ...record, message: Object.keys(message).length > 0 ? message : undefined }
  // A call repeats the reasoning that led to it.
  if (dropThinking) data.reasoning = undefined
  if (squash && record.type === 'function_call_result') {
    kept.output = squashCopy(record.output, squash)
    data.toolResult = squashCopy(data.toolResult, squash)
  }
  return { ...kept, providerData: record.providerData && data }
}

/** The rows of a new session: packet, tail and red lines as one chain, then its title. */
export function successorRows(
  draft: Draft,
  source: { cwd: string | undefined; title: JsonObject | undefined },
): JsonObject[] {
  const { id: sessionId, startupTokens, compactionSummary } = draft
  let count = 0
  const own = (fields: JsonObject): JsonObject => {
    const id = sessionId.slice(0, -4) + (count++).toString(16).padStart(4, '0')
    return { id, timestamp: draft.at.getTime(), ...fields, cwd: source.cwd }
  }
  const packet = own(lineFields(draft.packet, { format: 1, kind: 'packet', startupTokens, compactionSummary }))
  const tail = draft.entries.map((entry) =>
    entry.kind === 'row' ? edited(entry) : own(lineFields(entry.text, markFor(entry))),
  )
  const content = [{ type: 'output_text', text: CLOSING_LINE }]
  const forge = { format: 1, kind: 'closing' }
  const closing = { type: 'message', role: 'assistant', status: 'completed', content, forge }
  const chain = [
    packet,
    ...tail,
    ...(tail.at(-1)?.role === 'assistant' ? [] : [own(closing)]),
    ...(draft.redLines ? [own(lineFields(draft.redLines, { format: 1, kind: 'red-lines' }))] : []),
  ]

  let parentId: unknown
  const linked = chain.map((record, index) => {
    if (chain[index - 1]?.id !== record.id) parentId = chain[index - 1]?.id
    return { ...record, parentId, logicalParentId: undefined, sessionId }
  })
  return [...linked, { ...(source.title ?? own({ type: 'ai-title', aiTitle: draft.fallbackTitle })), sessionId }]
}
