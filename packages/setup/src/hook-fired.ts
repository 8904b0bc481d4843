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

/** Leaves `forge doctor` a sign that the hook runs, where a runtime may skip it without a word. */
export function noteThatHookFired(workspace: Workspace, runtime: Runtime, project: string): void {
  if (runtime.hooks.ifSilent === undefined) return
  const [user = '', own = ''] = (['user', 'project'] as const).map((scope) =>
    runtime.hooks.settingsPath(scope, project),
  )
  if (!hasFired(workspace, runtime, user, project)) recordHookFired(workspace.home, runtime.name)
  // A call proves that the project's file is read only while the user's has no hook.
  const isProof = (): boolean => runtime.hooks.setup(project).registered.every(({ path }) => path !== user)
  if (statOf(own) && !hasFired(workspace, runtime, own, project) && isProof())
    recordHookFired(workspace.home, runtime.name, realPath(project))
}
