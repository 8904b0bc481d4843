import type { AutopilotReport } from '@forge/core'
import { plain } from './print.ts'

export function onOrOff(enabled: boolean): string {
  return enabled ? 'on' : 'off'
}

/** How a feature stands in the other projects, as rows for `fields`. */
export function elsewhere({
  project,
  enabledForAll,
  projects,
}: Omit<AutopilotReport, 'mode' | 'stopped' | 'warnings'>): [string, string][] {
  const exceptions = projects.filter((other) => other.enabled !== enabledForAll && other.path !== project)
  return [
    ...exceptions.map((other): [string, string] => [`Turned ${onOrOff(other.enabled)}`, plain(other.path)]),
    ['Elsewhere', onOrOff(enabledForAll)],
  ]
}
