import { toggleFor, type Workspace } from '@forge/config'
import { readSessionRecord, runningDaemon } from '@forge/history'
import { shortId } from '@forge/messages'
import type { Obstacle, Runtime } from '@forge/runtimes'
import { isRunning } from '@forge/system'
import { type Check, fail, ok, warn } from './check.ts'
import { isOlder } from './runtime-checks.ts'

/** The project's open sessions that the mod has not reported from. */
function withoutMod({ home, cwd }: Workspace, runtime: Runtime): string[] {
  const latest = runtime.list(cwd).sort((a, b) => b.modifiedMs - a.modifiedMs)
  const open = latest.slice(0, 10).filter(({ id }) => runtime.isLive(id))
  return open.filter(({ id }) => !isRunning(readSessionRecord(home, id).client?.processId ?? 0)).map(({ id }) => id)
}

export function checkAutopilot(workspace: Workspace, runtime: Runtime, version: string | undefined): Check[] {
  const { plugin, label } = runtime
  if (!plugin) return []
  const age: Obstacle = { cause: `it needs ${label} ${plugin.leastVersion}`, fix: `Update ${label}.` }
  const obstacles = [
    ...(version && isOlder(version, plugin.leastVersion) ? [age] : []),
    ...plugin.obstacles(workspace.cwd),
  ]
  if (!toggleFor(workspace, 'autopilot', workspace.cwd)?.on) {
    const next = obstacles[0]
      ? `The mod is not loaded, since ${obstacles[0].cause}.`
      : '"forge autopilot on" turns it on.'
    return [ok('autopilot', `Autopilot is off in this project. ${next}`)]
  }
  if (obstacles[0] && runningDaemon(workspace.home)) {
    return [ok('autopilot', `Autopilot is on, through the daemon. The mod is not loaded, since ${obstacles[0].cause}.`)]
  }
  const findings = obstacles.map(({ cause, fix }) =>
    fail('autopilot', `Autopilot is on, but its mod is not loaded, since ${cause}.`, fix),
  )
  if (findings.length > 0) return findings
  const unreached = withoutMod(workspace, runtime).map((id) =>
    warn(
      'autopilot',
      `Session ${shortId(id)} is open without the mod, so the gate asks for its handoff and nothing switches.`,
      `Start ${label} again, in a terminal. If that does not help, /plugin there shows why the mod did not load.`,
    ),
  )
  return unreached.length > 0 ? unreached : [ok('autopilot', 'Autopilot is on in this project.')]
}
