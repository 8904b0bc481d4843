import { autopilotStatus } from '@forge/control'
import type { SessionRecord } from '@forge/history'
import type { Places } from '../places.ts'
import { switchFor } from '../switches.ts'

/** When autopilot was turned on for a folder, or undefined while it is off there. */
export function autopilotOnAt(places: Places, folder: string): string | undefined {
  const { on, at } = switchFor(places, 'autopilot', folder) ?? {}
  return on ? at : undefined
}

export function autopilotStatusOf(
  places: Places,
  folder: string,
  { control }: SessionRecord,
): 'on' | 'off' | 'stopped' {
  return autopilotStatus(control, autopilotOnAt(places, folder))
}
