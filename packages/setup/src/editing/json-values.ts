import { isDeepStrictEqual } from 'node:util'
import { say } from '@forge/messages'
import type { SettingsEdit } from '@forge/runtimes'
import { isRecord, type JsonObject } from '@forge/system'
import type { SettingsText } from './settings-text.ts'

function objectIn(file: SettingsText, name: string): JsonObject {
  const { [name]: object = {} } = file.values()
  if (!isRecord(object)) throw file.unusable(say('settings/bad-object', { name }))
  return object
}

/** Sets or removes keys in a JSON file, and removes an object that is left empty. False if nothing had to change. */
export function editValues(file: SettingsText, edits: SettingsEdit[]): boolean {
  const before = file.text
  for (const { place, value } of edits) {
    const [name, key] = place
    const { [key]: present, ...others } = objectIn(file, name)
    if (isDeepStrictEqual(present, value)) continue
    file.edit(value === undefined && Object.keys(others).length === 0 ? [name] : place, value)
    file.assure(isDeepStrictEqual(objectIn(file, name), value === undefined ? others : { ...others, [key]: value }))
  }
  return file.text !== before
}
