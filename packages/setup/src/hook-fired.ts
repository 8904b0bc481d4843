import type { Workspace } from '@forge/config'
import { hookLastFired, recordHookFired } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { realPath, statOf } from '@forge/system'

/** Whether the hook has run since one of a runtime's settings files last changed. A project's counts only there. */
export function hasFired({ home }: Workspace, runtime: Runtime, path: string, project: string): boolean {
  const isOfUser = path === runtime.hooks.settingsPath('user', project)
  const firedMs = hookLastFired(home, runtime.name, isOfUser ? undefined : realPath(project))
  return firedMs !== undefined && firedMs >= (statOf(path)?.mtimeMs ?? 0)
}

/** Records that the hook has run, for `forge doctor`, where a runtime may skip a hook in silence. */
export function noteThatHookFired(workspace: Workspace, runtime: Runtime, project: string): void {
  if (runtime.hooks.ifSilent === undefined) return
  const [user = '', own = ''] = (['user', 'project'] as const).map((scope) =>
    runtime.hooks.settingsPath(scope, project),
  )
  if (!hasFired(workspace, runtime, user, project)) recordHookFired(workspace.home, runtime.name)
  // If the user's settings have the hook too, this call does not prove that the project's file is read.
  const isProof = (): boolean => runtime.hooks.setup(project).registered.every(({ path }) => path !== user)
  if (statOf(own) && !hasFired(workspace, runtime, own, project) && isProof())
    recordHookFired(workspace.home, runtime.name, realPath(project))
}
