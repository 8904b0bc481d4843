import { type Status, status } from '@forge/core'
import { counted, fields, gauge, localTime, number, sessionName, shortId } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'

const SOURCES: Record<string, string> = {
  config: 'set by gate.window, or in handoff.config.json',
  runtime: 'told by the running client',
  'runtime-settings': "set in the runtime's settings or environment",
  model: 'known for this model',
  reported: 'reported by the runtime, and taken up to 400,000',
  usage: 'inferred, since the context has outgrown the usual one',
  default: 'a guess; set gate.window',
  'gate.tokens': 'set by gate.tokens',
  'gate.threshold': "the threshold's share of the window",
}

function lines(report: Status): string[] {
  const answers = report.daemon?.answering ? 'here' : 'nothing here'
  const { contextTokens, gateTokens, reloads, successor, handoff } = report
  const later = handoff?.laterTurns ? `, ${counted(handoff.laterTurns, 'turn')} ago` : ''
  const gateSource =
    SOURCES[report.gateSource] ?? `early enough for the compaction at ${number(report.compactionTokens)}`
  return [
    `Session ${sessionName(report.session.id, report.title, report.chosenBy)}`,
    '',
    `  ${gauge(contextTokens, gateTokens)} of the gate point`,
    '',
    ...fields([
      ['Context', `${report.contextEstimated ? 'about ' : ''}${number(contextTokens)} tokens`],
      ['Gate point', `${number(gateTokens)} (${gateSource})`],
      ['Window', `${number(report.window)} (${SOURCES[report.windowSource]})`],
      ['Runtime', report.runtime],
      ['Model', plain(report.model)],
      ['Handoff', handoff ? `written ${localTime(handoff.at)}${later}; "forge handoff" shows it` : 'none waiting'],
      ['Autopilot', { on: 'on', stopped: 'stopped; "forge autopilot" says why', off: null }[report.autopilot]],
      ['Daemon', report.daemon ? `running as process ${report.daemon.pid}, answering ${answers}` : 'not running'],
      ['Lineage', reloads > 0 && `${shortId(report.lineage)}, after ${counted(reloads, 'reload')}`],
      ['Successor', successor && `${shortId(successor)}; "forge continue" goes on there`],
    ]),
  ]
}

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await status({ session, runtime: options.runtime }), options, lines)
}
