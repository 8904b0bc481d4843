import { type JsonObject, stringOf } from '@forge/system'
import { GATE_MARK, type Part, REQUEST_MARK, type Row } from '@forge/transcript'
import { answering } from '../actions.ts'
import { NO_CALL_LINE, NO_RESULT_LINE } from '../damage.ts'
import { type Item, type Placed, partsIn, rowOf, textIn, untypedSegment } from '../flat/item.ts'
import type { StepRules } from '../flat/segments.ts'
import { modelOf } from '../models.ts'
import { markOf } from '../records.ts'
import { callIdOf, isReply, isUserMessage, overflowOf, promptText, providerData, summaryOf, usageOf } from './record.ts'
import { lineFields } from './successor.ts'

const HINT = '\n<system-reminder data-role="tool-hint">'

/** The engine appends what a hook says after a tool call to that call's output. */
function withoutNotice(record: JsonObject): JsonObject {
  if (record.type !== 'function_call_result' || !textIn(record.output).includes(HINT + GATE_MARK)) return record
  const notice = /\n<system-reminder data-role="tool-hint">\[Forge gate\][^<\n]*<\/system-reminder>/
  const strip = (_: string, value: unknown): unknown => (typeof value === 'string' ? value.replace(notice, '') : value)
  return JSON.parse(JSON.stringify(record), strip)
}

export function partsOf(record: JsonObject): Part[] {
  const { name, arguments: input, callId } = record
  switch (record.type) {
    case 'reasoning':
      return [{ kind: 'thinking', characters: textIn(record.rawContent ?? record.content).length, signed: true }]
    case 'function_call':
      return [{ kind: 'call', name: `${name}`, input: stringOf(input) ?? '', callId: stringOf(callId) }]
    case 'function_call_result':
      return answering(partsIn(record.output, 'output'), callId)
    default:
      return partsIn(record.content, 'text')
  }
}

function itemOf({ record: stored, offset }: Placed): Item | undefined {
  const record = withoutNotice(stored)
  const rows = [rowOf(`${record.id}`, { record, offset }, partsOf(record), isReply(record))]
  const { isCompactInternal, agent } = providerData(record)
  const summary = summaryOf(record)
  if (summary !== undefined) return { kind: 'other', segment: { kind: 'compaction', rows, summary } }
  if (isCompactInternal || agent === 'compact' || markOf(record).kind === 'red-lines' || overflowOf(record))
    return undefined
  if (isReply(record)) return { kind: 'reply', rows, callId: callIdOf(record, 'function_call'), usage: usageOf(record) }
  const callId = callIdOf(record, 'function_call_result')
  if (callId !== undefined) return { kind: 'result', rows, callId }

  const typed = promptText(record)
  const text = typed ?? (isUserMessage(record) ? textIn(record.content) : '')
  // The hook's request comes as feedback, and a bot's as a prompt.
  if (text.startsWith(typed ? REQUEST_MARK : `Stop hook: ${REQUEST_MARK}`))
    return { kind: 'other', segment: { kind: 'request', rows } }
  return {
    kind: 'other',
    segment: typed === undefined ? untypedSegment(record, text, rows) : { kind: 'prompt', rows, text },
  }
}

export function* itemsOf(branchFromEnd: Iterable<Placed>): Generator<Item, void> {
  for (const placed of branchFromEnd) {
    const item = itemOf(placed)
    if (item) yield item
  }
}

function beside(row: Row, id: string, fields: JsonObject): Row {
  const { timestamp, cwd } = row.native as JsonObject
  const record = { id, timestamp, ...fields, cwd }
  return rowOf(id, { record, offset: row.offset }, partsOf(record))
}

export const STEP_RULES: StepRules = {
  modelOf: (rows) =>
    modelOf(rows.flatMap(({ native }) => stringOf(providerData(native as JsonObject).model) ?? [])[0] ?? ''),
  missingCall: (result) => beside(result, result.id, lineFields(NO_CALL_LINE, { format: 1, kind: 'line' })),

  missingResult(call): Row {
    const { name, callId } = call.native as JsonObject
    const output = { type: 'text', text: NO_RESULT_LINE }
    const result = { type: 'function_call_result', name, callId, status: 'incomplete', output }
    return beside(call, `${callId}-result`, result)
  },
}
