import { Places } from '../places.ts'
import { redLines } from '../red-lines.ts'
import type { Surroundings } from '../request.ts'
import { editSettingsFile } from './settings-file.ts'

/** Adds to the user's own red lines those that they lack. */
export async function addRedLines(
  request: Surroundings & { lines: string[]; dryRun?: boolean },
): Promise<{ path: string; added: string[] }> {
  const { path, text: present } = (await redLines(request)).user
  const added = [...new Set(request.lines.map((line) => line.trim()))].filter(
    (line) => line && !present?.includes(line),
  )
  if (added.length === 0) return { path, added }
  return editSettingsFile(new Places(request), { path, runtime: 'forge', dryRun: request.dryRun }, (text) => ({
    text: `${text}${/[^\n]$/.test(text) ? '\n' : ''}${added.map((line) => `- ${line}\n`).join('')}`,
    facts: { path, added },
  }))
}
