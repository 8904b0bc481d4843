import { type ProcessContext, Workspace } from '@forge/config'
import { allowTools } from './editing/permission-settings.ts'
import { editSettingsFile } from './editing/settings-file.ts'
import { SettingsText } from './editing/settings-text.ts'

/** Lets the agent call Forge's read-only MCP tools without asking, in the user's settings of the named runtime. */
export async function allowRecall(
  request: ProcessContext & { runtime: string; dryRun?: boolean },
): Promise<{ path: string; changed: boolean } | undefined> {
  const workspace = new Workspace(request)
  const runtime = workspace.runtimeNamed(request.runtime)
  const { recallRules } = runtime
  if (!recallRules) return undefined
  const path = runtime.hooks.settingsPath('user', workspace.cwd)
  return editSettingsFile(workspace, { path, runtime: runtime.name, dryRun: request.dryRun }, (text) => {
    const file = new SettingsText(path, text)
    allowTools(file, recallRules)
    return { text: file.text, facts: { path } }
  })
}
