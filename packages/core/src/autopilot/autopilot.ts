import { type ProcessContext, type ToggleReport, type ToggleRequest, turnFeature } from '@forge/config'
import { readSessionRecord } from '@forge/history'
import { hasCode, type Warning, warning } from '@forge/messages'
import { autopilotStatusOf, Forge, usingSession } from '@forge/sessions'
import { foundRuntimes } from '@forge/setup'

export type AutopilotRequest = ProcessContext & ToggleRequest

export interface AutopilotReport extends ToggleReport {
  /** The setting `autopilot.mode`. */
  mode: 'in-place' | 'new-session'
  /** Why it has given up the session that the caller runs in, else this project's latest. */
  stopped: { sessionId: string; reason: string } | null
  warnings: Warning[]
}

async function stopHere(forge: Forge): Promise<AutopilotReport['stopped']> {
  try {
    return await usingSession(forge, undefined, ({ id, runtime }) => {
      const record = readSessionRecord(forge.home, id)
      const reason = record.control.stop?.reason ?? ''
      return autopilotStatusOf(forge, runtime, forge.cwd, record) === 'stopped' ? { sessionId: id, reason } : null
    })
  } catch (error) {
    if (hasCode(error, 'no-session')) return null
    throw error
  }
}

function modWarnings(forge: Forge): Warning[] {
  const obstacles = foundRuntimes(forge).flatMap(({ plugin }) => plugin?.obstacles(forge.cwd) ?? [])
  return obstacles.map(({ cause, fix }) => warning('no-mod', { cause, fix }))
}

/** Turns autopilot on or off, and says how it stands. Running sessions follow when their turn next ends. */
export async function autopilot(request: AutopilotRequest = {}): Promise<AutopilotReport> {
  const forge = new Forge(request)
  const report = await turnFeature(forge, 'autopilot', request)
  const stopped = report.enabled ? await stopHere(forge) : null
  return {
    ...report,
    mode: forge.config['autopilot.mode'],
    stopped,
    warnings: [...(report.enabled ? modWarnings(forge) : []), ...forge.warnings],
  }
}
