import { type ProcessContext, Workspace } from '@forge/config'
import { isArchiveUnfinished, lineagesToIndex } from '@forge/history'
import { orUndefined } from '@forge/messages'
import { startDetached } from '@forge/system'

/** Starts a process that copies what is pending in the archive and indexes it, if anything is. `cliScript` is the path of `forge`. */
export function finishInBackground(request: ProcessContext, cliScript: string): void {
  const { home, env, userHome } = new Workspace(request)
  if (orUndefined(() => isArchiveUnfinished(home) || lineagesToIndex(home).length > 0))
    startDetached([cliScript, 'archive', 'sync', '--pending'], { cwd: userHome, env: { ...env, FORGE_HOME: home } })
}
