import { toggleFor, type Workspace } from '@forge/config'
import { readSessionRecord, runningDaemon } from '@forge/history'
import { say, shortId } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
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
  const tooOld = {
    cause: say('plugin/too-old', { label, least: plugin.leastVersion }),
    fix: say('plugin/update', { label }),
  }
  const obstacles = [
    ...(version && isOlder(version, plugin.leastVersion) ? [tooOld] : []),
    ...plugin.obstacles(workspace.cwd),
  ]
  const [first] = obstacles
  if (!toggleFor(workspace, 'autopilot', workspace.cwd)?.on) return [ok('autopilot/off', { cause: first?.cause })]
  if (first && runningDaemon(workspace.home)) return [ok('autopilot/by-daemon', first)]
  if (first) return obstacles.map((obstacle) => fail('autopilot/no-mod', obstacle))

  const unreached = withoutMod(workspace, runtime).map((id) =>
    warn('autopilot/unreached', { session: shortId(id), label }),
  )
  return unreached.length > 0 ? unreached : [ok('autopilot/on')]
}
