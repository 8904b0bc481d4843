import type { JsonObject, Said } from '@forge/transcript'
import { type Speech, saidByPerson, saidInParts, textValuesIn } from '../speech.ts'
import { partsOf } from './parts.ts'
import { interjectionsOf, promptText } from './prompt.ts'
import { answeredIdOf, blocksOf, isReply, withBlocks } from './record.ts'

function saidIn(record: JsonObject): Said[] {
  if (record.isSidechain || record.forge) return []
  const { uuid, timestamp } = record
  if (isReply(record)) return saidInParts(partsOf(record), `${uuid}`, timestamp)
  const outputs = blocksOf(record).flatMap((block) => {
    const id = answeredIdOf(block)
    return id === undefined ? [] : saidInParts(partsOf(withBlocks(record, [block])), id, timestamp)
  })
  return [...outputs, ...saidByPerson(promptText(record) ?? interjectionsOf(record)[0], `${uuid}`, timestamp)]
}

export const SPEECH: Speech = { talkIn: (raw) => (/"tool_use_id":/.test(raw) ? '' : textValuesIn(raw)), saidIn }
