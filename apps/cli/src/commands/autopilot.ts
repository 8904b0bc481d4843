import { type AutopilotReport, autopilot } from '@forge/core'
import { fields, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'

function word(enabled: boolean): string {
  return enabled ? 'on' : 'off'
}

function lines({ project, enabled, enabledForAll, projects, stopped }: AutopilotReport): string[] {
  const exceptions = projects.filter((other) => other.enabled !== enabledForAll && other.path !== project)
  const meaning = enabled
    ? 'A turn that ends past the gate point leads to a handoff, a reload and a switch to the new session.'
    : '"forge autopilot on" turns it on here, and with --all everywhere.'
  return [
    `Autopilot is ${style.bold(word(enabled))} in ${plain(project)}`,
    meaning,
    '',
    ...fields([
      ['Stopped', stopped && `for session ${shortId(stopped.sessionId)}. ${plain(stopped.reason)}`],
      ...exceptions.map((other): [string, string] => [`Turned ${word(other.enabled)}`, plain(other.path)]),
      ['Elsewhere', word(enabledForAll)],
    ]),
  ]
}

export async function run(
  action: 'on' | 'off' | 'status' | undefined,
  options: { all?: boolean; json?: boolean },
): Promise<void> {
  printResult(await autopilot({ turn: action === 'status' ? undefined : action, all: options.all }), options, lines)
}
