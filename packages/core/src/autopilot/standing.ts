import { type GateState, readSwitches, type Switch } from '@forge/history'
import { projectFolders, realPath } from '../paths.ts'
import type { Places } from '../places.ts'

export type Standing = { state: 'on' | 'off' } | { state: 'stopped'; reason: string }

/** The switch that decides for a folder: that of the nearest folder in its repository, else that for all projects. */
export function switchFor({ home }: Places, folder: string): Switch | undefined {
  const switches = readSwitches(home, 'autopilot')
  if (switches.length === 0) return undefined
  const candidates = [...projectFolders(realPath(folder)), null]
  return candidates.flatMap((candidate) => switches.filter(({ project }) => project === candidate))[0]
}

/** Whether autopilot is in charge of a session. Turning it on again lifts a stop. */
export function standingOf(places: Places, folder: string, { autopilot }: GateState): Standing {
  const { on, at = '' } = switchFor(places, folder) ?? {}
  if (!on) return { state: 'off' }
  return autopilot?.stop && autopilot.stop.at > at
    ? { state: 'stopped', reason: autopilot.stop.reason }
    : { state: 'on' }
}
