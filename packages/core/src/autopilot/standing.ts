import type { GateState } from '@forge/history'
import type { Places } from '../places.ts'
import { switchFor } from '../switches.ts'

export type Standing = { state: 'on' | 'off' } | { state: 'stopped'; reason: string }

/** Whether autopilot is in charge of a session. Turning it on again lifts a stop. */
export function standingOf(places: Places, folder: string, { autopilot }: GateState): Standing {
  const { on, at = '' } = switchFor(places, 'autopilot', folder) ?? {}
  if (!on) return { state: 'off' }
  return autopilot?.stop && autopilot.stop.at > at
    ? { state: 'stopped', reason: autopilot.stop.reason }
    : { state: 'on' }
}
