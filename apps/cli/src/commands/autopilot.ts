import { type AutopilotReport, autopilot } from '@forge/core'
import { say } from '@forge/messages'
import { fields, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'
import { onOrOff, otherProjectRows } from '../output/toggle-report.ts'

function lines(report: AutopilotReport): string[] {
  const { project, enabled, stopped } = report
  const meaning = enabled ? say(`autopilot/${report.mode}`) : say('autopilot/off')
  return [
    say('autopilot/state', { state: style.bold(onOrOff(enabled)), project: plain(project) }),
    meaning,
    '',
    ...fields([
      [
        'stopped',
        stopped && say('autopilot/stopped', { session: shortId(stopped.sessionId), reason: plain(stopped.reason) }),
      ],
      ...otherProjectRows(report),
    ]),
  ]
}

export async function run(
  action: 'on' | 'off' | 'status' | undefined,
  options: { all?: boolean; json?: boolean },
): Promise<void> {
  printResult(await autopilot({ turn: action === 'status' ? undefined : action, all: options.all }), options, lines)
}
