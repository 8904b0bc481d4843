import { type ProcessContext, type ToggleReport, type ToggleRequest, turnFeature } from '@forge/config'
import { readSessionRecord } from '@forge/history'
import { orUndefined, type Warning, warning } from '@forge/messages'
import { autopilotStatusOf, Forge, locateSession, withSession } from '@forge/sessions'
import { foundRuntimes } from '@forge/setup'

export type AutopilotRequest = ProcessContext & ToggleRequest

export interface AutopilotReport extends ToggleReport {
  /** The setting `autopilot.mode`. */
  mode: 'in-place' | 'new-session'
  /** Why autopilot has stopped for the caller's session, or else for this project's latest. */
  stopped: { sessionId: string; reason: string } | null
  warnings: Warning[]
}

function stopHere(forge: Forge): AutopilotReport['stopped'] {
  const file = orUndefined(() => locateSession(forge, undefined), 'no-session')
  if (!file) return null
  const sessionId = withSession(file, ({ id }) => id)
  const record = readSessionRecord(forge.home, sessionId)
  const isStopped = autopilotStatusOf(forge, file.runtime, forge.cwd, record) === 'stopped'
  return isStopped ? { sessionId, reason: record.control.stop?.reason ?? '' } : null
}

function modWarnings(forge: Forge): Warning[] {
  const obstacles = foundRuntimes(forge).flatMap(({ plugin }) => plugin?.obstacles(forge.cwd) ?? [])
  return obstacles.map((obstacle) => warning('no-mod', obstacle))
}

/** Turns autopilot on or off, and reports its state. Running sessions follow when their turn next ends. */
export async function autopilot(request: AutopilotRequest = {}): Promise<AutopilotReport> {
  const forge = new Forge(request)
  const report = await turnFeature(forge, 'autopilot', request)
  const stopped = report.enabled ? stopHere(forge) : null
  const warnings = [...(report.enabled ? modWarnings(forge) : []), ...forge.warnings]
  return { ...report, mode: forge.config['autopilot.mode'], stopped, warnings }
}
