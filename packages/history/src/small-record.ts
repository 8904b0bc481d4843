import { forgeError, orUndefined } from '@forge/messages'
import { type JsonObject, parseObject, readText, writeWhole } from '@forge/system'

const FORMAT = 1

// The hook reads these after every tool call, so they are checked by hand and not by a schema. One that is damaged
// counts as absent, since each can be made again.

export function readRecord(path: string): JsonObject | undefined {
  const record = parseObject(orUndefined(() => readText(path), 'bad-encoding') ?? '')
  if (Number(record?.format) > FORMAT) throw forgeError('newer-format', { path })
  return record
}

export function writeRecord(path: string, record: object): void {
  // This throws for a record of a newer format, which must not be written over.
  readRecord(path)
  writeWhole(path, `${JSON.stringify({ ...record, format: FORMAT })}\n`)
}
