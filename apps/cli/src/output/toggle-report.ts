import type { AutopilotReport } from '@forge/core'
import { say } from '@forge/messages'
import type { Field } from './format.ts'
import { plain } from './print.ts'

export function onOrOff(enabled: boolean): string {
  return say(enabled ? 'toggle/on' : 'toggle/off')
}

/** Whether a feature is on in the other projects, as rows for `fields`. */
export function otherProjectRows({
  project,
  enabledForAll,
  projects,
}: Omit<AutopilotReport, 'mode' | 'stopped' | 'warnings'>): Field[] {
  const exceptions = projects.filter((other) => other.enabled !== enabledForAll && other.path !== project)
  return [
    ...exceptions.map((other): Field => [other.enabled ? 'turned-on' : 'turned-off', plain(other.path)]),
    ['elsewhere', onOrOff(enabledForAll)],
  ]
}
