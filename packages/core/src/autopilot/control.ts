import { readGateState, readSwitches, setSwitch } from '@forge/history'
import { isForgeError, type Warning } from '@forge/transcript'
import { oneOf, requested } from '../config/values.ts'
import { Forge } from '../forge.ts'
import { projectFolders } from '../paths.ts'
import type { Surroundings } from '../request.ts'
import { usingSession } from '../sessions/find.ts'
import { foundRuntimes } from '../setup/found.ts'
import { standingOf, switchFor } from './standing.ts'

export interface AutopilotRequest extends Surroundings {
  /** Left out, nothing is changed. */
  turn?: 'on' | 'off'
  /** Turn it for every project, and not only this one. */
  all?: boolean
}

export interface AutopilotReport {
  /** The root of the repository, else the folder itself. */
  project: string
  /** In this project. */
  enabled: boolean
  /** In any project that is not listed in `projects`. */
  enabledForAll: boolean
  projects: { path: string; enabled: boolean }[]
  /** Why it has given up the session that the caller runs in, else this project's latest. */
  stopped: { sessionId: string; reason: string } | null
  warnings: Warning[]
}

async function stopHere(forge: Forge): Promise<AutopilotReport['stopped']> {
  try {
    return await usingSession(forge, undefined, ({ id }) => {
      const standing = standingOf(forge, forge.cwd, readGateState(forge.home, id))
      return standing.state === 'stopped' ? { sessionId: id, reason: standing.reason } : null
    })
  } catch (error) {
    if (isForgeError(error) && error.code === 'no-session') return null
    throw error
  }
}

function modWarnings(forge: Forge): Warning[] {
  const obstacles = foundRuntimes(forge).flatMap(({ plugin }) => plugin?.obstacles(forge.cwd) ?? [])
  return obstacles.map(({ cause, fix }) => ({
    code: 'no-mod',
    message: `Autopilot cannot act, since ${cause}. ${fix}`,
  }))
}

/** Turns autopilot on or off, and says how it stands. Running sessions follow when their turn next ends. */
export async function autopilot(request: AutopilotRequest = {}): Promise<AutopilotReport> {
  const forge = new Forge(request)
  const turn = requested(oneOf('on', 'off'), 'turn', request.turn)
  const project = projectFolders(forge.cwd).at(-1) ?? forge.cwd
  const at = new Date().toISOString()
  if (turn) await setSwitch(forge.home, 'autopilot', { project: request.all ? null : project, on: turn === 'on', at })
  const switches = readSwitches(forge.home, 'autopilot')
  const enabled = switchFor(forge, forge.cwd)?.on === true
  return {
    project,
    enabled,
    enabledForAll: switches.some(({ project, on }) => project === null && on),
    projects: switches.flatMap(({ project: path, on }) => (path === null ? [] : { path, enabled: on })),
    stopped: enabled ? await stopHere(forge) : null,
    warnings: [...(enabled ? modWarnings(forge) : []), ...forge.warnings],
  }
}
