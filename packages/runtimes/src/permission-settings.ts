import { isRecord } from '@forge/system'
import type { SettingsText } from './settings-text.ts'

const READ_ONLY_TOOLS = ['recall', 'recall_show', 'handoff']

/** The rules that allow each of Forge's MCP tools by name, so that a tool which is added later is not allowed with them. */
export function recallRulesFor(...servers: string[]): string[] {
  return servers.flatMap((server) => READ_ONLY_TOOLS.map((tool) => `mcp__${server}__${tool}`))
}

function allowedIn(file: SettingsText): unknown[] {
  const { permissions = {} } = file.values()
  const allowed = isRecord(permissions) ? (permissions.allow ?? []) : undefined
  if (!Array.isArray(allowed)) throw file.unusable('has "permissions" whose "allow" is not a list')
  return allowed
}

/** Adds the rules that the file lacks. A rule of the user's that denies a tool, or asks about it, still wins. */
export function allowTools(file: SettingsText, rules: readonly string[]): void {
  const before = allowedIn(file)
  for (const rule of rules.filter((one) => !before.includes(one))) file.edit(['permissions', 'allow', -1], rule)
  const after = allowedIn(file)
  file.assure([...before, ...rules].every((rule) => typeof rule !== 'string' || after.includes(rule)))
}
