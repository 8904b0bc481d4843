import { type Feature, type FeatureToggle, isFor, readToggles, setToggle } from '@forge/history'
import { projectFolders, realPath, worktreeFolders } from '@forge/system'
import { oneOf, requested } from './values.ts'
import type { Workspace } from './workspace.ts'

export interface ToggleRequest {
  /** Left out, nothing is changed. */
  turn?: 'on' | 'off'
  /** Turn it for every project, and not only this one. */
  all?: boolean
}

export interface ToggleReport {
  /** The root of the repository, else the folder itself. */
  project: string
  /** In this project. */
  enabled: boolean
  /** In any project that is not listed in `projects`. */
  enabledForAll: boolean
  projects: { path: string; enabled: boolean }[]
}

export function projectOf(folder: string): string {
  return projectFolders(realPath(folder)).at(-1) ?? folder
}

/**
 * The toggle that applies to a folder: that of the nearest folder in its repository, else that for all projects.
 * Autopilot's also covers the repository's worktrees.
 */
export function toggleFor({ home }: Workspace, feature: Feature, folder: string): FeatureToggle | undefined {
  const toggles = readToggles(home, feature)
  if (toggles.length === 0) return undefined
  const here = realPath(folder)
  const candidates = [...projectFolders(here), ...(feature === 'autopilot' ? worktreeFolders(here) : []), null]
  return candidates.flatMap((candidate) => toggles.filter(({ project }) => isFor(project, candidate)))[0]
}

export async function turnFeature(
  workspace: Workspace,
  feature: Feature,
  request: ToggleRequest,
): Promise<ToggleReport> {
  const turn = requested(oneOf('on', 'off'), 'turn', request.turn)
  const project = projectOf(workspace.cwd)
  const at = new Date().toISOString()
  if (turn) await setToggle(workspace.home, feature, { project: request.all ? null : project, on: turn === 'on', at })
  const toggles = readToggles(workspace.home, feature)
  return {
    project,
    enabled: toggleFor(workspace, feature, workspace.cwd)?.on === true,
    enabledForAll: toggles.some(({ project, on }) => project === null && on),
    projects: toggles.flatMap(({ project: path, on }) => (path === null ? [] : { path, enabled: on })),
  }
}
