import { type Feature, isFor, readSwitches, type Switch, setSwitch } from '@forge/history'
import { oneOf, requested } from './config/values.ts'
import { projectFolders, realPath, worktreeFolders } from './paths.ts'
import type { Places } from './places.ts'

export interface SwitchRequest {
  /** Left out, nothing is changed. */
  turn?: 'on' | 'off'
  /** Turn it for every project, and not only this one. */
  all?: boolean
}

export interface SwitchReport {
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
 * The switch that decides for a folder: that of the nearest folder in its repository, else that for all projects.
 * Autopilot's also covers the repository's worktrees, wherever they lie.
 */
export function switchFor({ home }: Places, feature: Feature, folder: string): Switch | undefined {
  const switches = readSwitches(home, feature)
  if (switches.length === 0) return undefined
  const here = realPath(folder)
  const candidates = [...projectFolders(here), ...(feature === 'autopilot' ? worktreeFolders(here) : []), null]
  return candidates.flatMap((candidate) => switches.filter(({ project }) => isFor(project, candidate)))[0]
}

export async function turnSwitch(places: Places, feature: Feature, request: SwitchRequest): Promise<SwitchReport> {
  const turn = requested(oneOf('on', 'off'), 'turn', request.turn)
  const project = projectOf(places.cwd)
  const at = new Date().toISOString()
  if (turn) await setSwitch(places.home, feature, { project: request.all ? null : project, on: turn === 'on', at })
  const switches = readSwitches(places.home, feature)
  return {
    project,
    enabled: switchFor(places, feature, places.cwd)?.on === true,
    enabledForAll: switches.some(({ project, on }) => project === null && on),
    projects: switches.flatMap(({ project: path, on }) => (path === null ? [] : { path, enabled: on })),
  }
}
