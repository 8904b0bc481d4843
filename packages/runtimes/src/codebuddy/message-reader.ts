import type { JsonObject } from '@forge/system'
import type { Said } from '@forge/transcript'
import { type MessageReader, saidByPerson, saidInParts, textValuesIn } from '../message-reader.ts'
import { partsOf } from './items.ts'
import { isReply, promptText, providerData, summaryOf } from './record.ts'

function saidIn(record: JsonObject): Said[] {
  const { isCompactInternal, agent } = providerData(record)
  if (record.forge || isCompactInternal || agent === 'compact' || summaryOf(record) !== undefined) return []
  // Neighbours can share an id, as parallel calls do.
  const key = `${record.callId ?? record.id}`
  return isReply(record) || record.type === 'function_call_result'
    ? saidInParts(partsOf(record), key, record.timestamp)
    : saidByPerson(promptText(record), key, record.timestamp)
}

export const MESSAGE_READER: MessageReader = {
  searchablePart: (raw) => (/"type": ?"message"/.test(raw) ? textValuesIn(raw) : ''),
  saidIn,
}
