import { type ProcessContext, redLines, Workspace } from '@forge/config'
import { editSettingsFile, withFinalNewline } from './editing/settings-file.ts'

function ruleIn(line: string): string {
  return line.trim().replace(/^[-*+]\s+/, '')
}

/** Adds to the user's own red lines those that they lack. */
export async function addRedLines(
  request: ProcessContext & { lines: string[]; dryRun?: boolean },
): Promise<{ path: string; added: string[] }> {
  const { path, text: present } = (await redLines(request)).user
  const known = (present ?? '').split('\n').map(ruleIn)
  const added = [...new Set(request.lines.map(ruleIn))].filter((rule) => rule && !known.includes(rule))
  if (added.length === 0) return { path, added }
  return editSettingsFile(new Workspace(request), { path, runtime: 'forge', dryRun: request.dryRun }, (text) => ({
    text: withFinalNewline(text) + added.map((line) => `- ${line}\n`).join(''),
    facts: { path, added },
  }))
}
