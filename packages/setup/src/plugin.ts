import type { Workspace } from '@forge/config'
import { excerpt, type Warning, warning } from '@forge/messages'
import { isOnPath, runProgram, shellCommand } from '@forge/system'

/** Tells a runtime that its settings have gained or lost the plugin. It would otherwise find out at its next start. */
export async function announcePlugin(
  workspace: Workspace,
  change: { runtime: string; plugin: string },
  request: { pluginFolder?: string; project?: boolean },
): Promise<Warning[]> {
  if (change.plugin !== 'added' && change.plugin !== 'removed') return []
  const { cwd, env } = workspace
  const { plugin } = workspace.runtimeNamed(change.runtime)
  const commands = plugin?.commands(request.pluginFolder, request.project ? 'project' : 'user') ?? []
  for (const command of commands.filter(({ program }) => isOnPath(program, env))) {
    const { code, stdout, stderr } = await runProgram(command, { cwd, env, timeoutMs: 30_000 })
    // A runtime that never listed the plugin has nothing to remove, and says so with an error.
    if (code === 0 || change.plugin === 'removed') continue
    return [warning('plugin-not-listed', { command: shellCommand(command), output: excerpt(stderr || stdout, 400) })]
  }
  return []
}
