import { allowTools, SettingsText } from '@forge/runtimes'
import { Places } from '../places.ts'
import type { Surroundings } from '../request.ts'
import { editSettingsFile } from './settings-file.ts'

/** Lets the agent call Forge's read-only MCP tools without asking, in the user's settings of the named runtime. */
export async function allowRecall(
  request: Surroundings & { runtime: string; dryRun?: boolean },
): Promise<{ path: string; changed: boolean } | undefined> {
  const places = new Places(request)
  const runtime = places.runtimeNamed(request.runtime)
  const { recallRules } = runtime
  if (!recallRules) return undefined
  const path = runtime.hooks.settingsPath('user', places.cwd)
  return editSettingsFile(places, { path, runtime: runtime.name, dryRun: request.dryRun }, (text) => {
    const file = new SettingsText(path, text)
    allowTools(file, recallRules)
    return { text: file.text, facts: { path } }
  })
}
