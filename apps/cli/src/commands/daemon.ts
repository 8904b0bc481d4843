import { type DaemonStatus, daemonLog, daemonStatus, resetDaemon, startDaemon, stopDaemon } from '@forge/watch'
import { fields, localTime } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { elsewhere, onOrOff } from '../output/switch-report.ts'
import { SCRIPTS } from '../package-files.ts'

function answeringText({ enabled, project }: DaemonStatus['answering'], running: boolean): string {
  const here = `${onOrOff(enabled)} in ${plain(project)}`
  if (!enabled) return `${here}; "forge watch on" turns it on`
  return running ? here : `${here}, once it runs`
}

function lines({ running, pid, port, startedAt, answering, killswitches }: DaemonStatus): string[] {
  const heard = port === null ? 'polling only' : `on port ${port}`
  return [
    running
      ? `The daemon runs as process ${pid}, ${heard}, since ${localTime(startedAt ?? '')}.`
      : 'The daemon is not running.',
    '',
    ...fields([
      ['Answering', answeringText(answering, running)],
      ...elsewhere(answering),
      ...killswitches.map(({ actor, pane, at }): [string, string] => [
        'Killswitch',
        `${actor}s in pane ${plain(pane)}, since ${localTime(at)}; "forge daemon reset" lifts it`,
      ]),
    ]),
  ]
}

export async function run(
  action: 'start' | 'stop' | 'status' | 'logs' | 'reset' | undefined,
  options: { config?: string; pane?: string; json?: boolean },
): Promise<void> {
  if (action === 'logs')
    return printResult(daemonLog(), options, (log) =>
      log.lines.length > 0 ? log.lines.map(plain) : ['The log is empty.'],
    )
  const actions = {
    start: () => startDaemon({ script: SCRIPTS.daemon, config: options.config }),
    stop: () => stopDaemon(),
    reset: () => resetDaemon({ pane: options.pane }),
    status: () => daemonStatus(),
  }
  printResult(await actions[action ?? 'status'](), options, (status) =>
    action === 'stop' && !status.running ? ['The daemon is stopped.'] : lines(status),
  )
}
