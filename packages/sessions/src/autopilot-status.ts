import { toggleFor, type Workspace } from '@forge/config'
import { autopilotStatus } from '@forge/control'
import type { SessionRecord } from '@forge/history'
import type { Runtime } from '@forge/runtimes'

/** When autopilot was turned on for a folder, or undefined while it is off there. */
export function autopilotOnAt(workspace: Workspace, folder: string): string | undefined {
  const { on, at } = toggleFor(workspace, 'autopilot', folder) ?? {}
  return on ? at : undefined
}

export function autopilotStatusOf(
  workspace: Workspace,
  runtime: Runtime,
  folder: string,
  { control }: SessionRecord,
): 'on' | 'off' | 'stopped' {
  return runtime.autopilot ? autopilotStatus(control, autopilotOnAt(workspace, folder)) : 'off'
}
