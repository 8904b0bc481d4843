import { type AutopilotReport, autopilot } from '@forge/core'
import { fields, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'
import { elsewhere, onOrOff } from '../output/switch-report.ts'

const MEANINGS: Record<AutopilotReport['mode'], string> = {
  'in-place': 'Claude Code reloads in place: at the first pause past the gate point, or when it would compact.',
  'new-session': 'In Claude Code, a turn that ends past the gate point leads to a handoff, a reload and a switch.',
}

function lines(report: AutopilotReport): string[] {
  const { project, enabled, stopped } = report
  const meaning = enabled ? MEANINGS[report.mode] : '"forge autopilot on" turns it on here, and with --all everywhere.'
  return [
    `Autopilot is ${style.bold(onOrOff(enabled))} in ${plain(project)}`,
    meaning,
    '',
    ...fields([
      ['Stopped', stopped && `for session ${shortId(stopped.sessionId)}. ${plain(stopped.reason)}`],
      ...elsewhere(report),
    ]),
  ]
}

export async function run(
  action: 'on' | 'off' | 'status' | undefined,
  options: { all?: boolean; json?: boolean },
): Promise<void> {
  printResult(await autopilot({ turn: action === 'status' ? undefined : action, all: options.all }), options, lines)
}
