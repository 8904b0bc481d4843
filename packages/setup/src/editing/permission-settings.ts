import { say } from '@forge/messages'
import { isRecord } from '@forge/system'
import type { SettingsText } from './settings-text.ts'

function allowedIn(file: SettingsText): unknown[] {
  const { permissions = {} } = file.values()
  const allowed = isRecord(permissions) ? (permissions.allow ?? []) : undefined
  if (!Array.isArray(allowed)) throw file.unusable(say('settings/bad-allow'))
  return allowed
}

/** Adds the rules that the file lacks. A rule of the user's that denies a tool, or asks about it, still wins. */
export function allowTools(file: SettingsText, rules: readonly string[]): void {
  const before = allowedIn(file)
  for (const rule of rules.filter((one) => !before.includes(one))) file.edit(['permissions', 'allow', -1], rule)
  const after = allowedIn(file)
  file.assure([...before, ...rules].every((rule) => typeof rule !== 'string' || after.includes(rule)))
}
