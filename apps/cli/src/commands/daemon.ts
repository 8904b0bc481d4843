import { say } from '@forge/messages'
import { type DaemonStatus, daemonLog, daemonStatus, resetDaemon, startDaemon, stopDaemon } from '@forge/watch'
import { type Field, fields, localTime } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { otherProjectRows } from '../output/toggle-report.ts'
import { SCRIPTS } from '../package-files.ts'

function lines({ running, pid, port, startedAt, answering, killswitches }: DaemonStatus): string[] {
  const since = localTime(startedAt ?? '')
  const project = plain(answering.project)
  const tripped = killswitches.map(({ actor, pane, at }) => ({ actor, pane: plain(pane), at: localTime(at) }))
  return [
    running ? say('daemon/running', { pid: `${pid}`, port, since }) : say('daemon/not-running'),
    '',
    ...fields([
      ['answering', say(answering.enabled ? 'daemon/answering' : 'daemon/not-answering', { project, running })],
      ...otherProjectRows(answering),
      ...tripped.map((values): Field => ['killswitch', say('daemon/killswitch', values)]),
    ]),
  ]
}

export async function run(
  action: 'start' | 'stop' | 'status' | 'logs' | 'reset' | undefined,
  options: { config?: string; pane?: string; json?: boolean },
): Promise<void> {
  if (action === 'logs')
    return printResult(daemonLog(), options, (log) =>
      log.lines.length > 0 ? log.lines.map(plain) : [say('daemon/empty-log')],
    )
  const actions = {
    start: () => startDaemon({ script: SCRIPTS.daemon, config: options.config }),
    stop: () => stopDaemon(),
    reset: () => resetDaemon({ pane: options.pane }),
    status: () => daemonStatus(),
  }
  printResult(await actions[action ?? 'status'](), options, (status) =>
    action === 'stop' && !status.running ? [say('daemon/stopped')] : lines(status),
  )
}
