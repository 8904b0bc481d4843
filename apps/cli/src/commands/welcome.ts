import { type SetupSummary, setupSummary } from '@forge/core/apps'
import { counted, fields, gauge, sessionName } from '../output/format.ts'
import { printResult, style } from '../output/print.ts'

/** The one thing most worth doing now, as a command and what it does. */
function nextStep({ runtimes, autopilot, session }: SetupSummary): [command: string, meaning: string] {
  if (runtimes.length === 0)
    return ['forge demo', 'shows a reload; Forge itself needs Claude Code, CodeBuddy, WorkBuddy or Codex']
  if (session?.successor) return ['forge continue', 'goes on in the newest session']
  if (session?.handoff) return ['forge reload --resume', 'moves to a new session with the handoff that is waiting']
  if (session && session.contextTokens >= session.gateTokens)
    return ['forge reload --ask --resume', 'has a handoff written, and moves this full session to a new one']
  if (!runtimes.some(({ isHooked }) => isHooked)) return ['forge init', 'sets Forge up, and shows each change first']
  if (session?.autopilot === 'stopped') return ['forge autopilot', 'says why it has stopped']
  if (!autopilot && runtimes.some(({ canSwitch, isHooked }) => canSwitch && isHooked))
    return ['forge autopilot on', 'lets Claude Code reload by itself, in place of its compaction']
  return session?.reloads
    ? ['forge timeline', 'shows how the conversation has gone']
    : ['forge doctor', 'checks the setup']
}

function lines(report: SetupSummary): string[] {
  const { runtimes, autopilot, session } = report
  const [command, meaning] = nextStep(report)
  const reloads = session?.reloads ? `, after ${counted(session.reloads, 'reload')}` : ''
  return [
    `${style.bold('Forge')} lets a conversation with a coding agent outlive its context window.`,
    '',
    ...fields([
      [
        'Runtimes',
        runtimes.map(({ label, isHooked }) => `${label} (${isHooked ? 'set up' : 'not set up'})`).join(', ') ||
          'none found',
      ],
      ['Autopilot', runtimes.some(({ canSwitch }) => canSwitch) && `${autopilot ? 'on' : 'off'} here`],
      ['Session', session ? sessionName(session.session.id, session.title, 'name') : 'none in this folder'],
      ['Context', session ? `${gauge(session.contextTokens, session.gateTokens)} of the gate point${reloads}` : null],
    ]),
    '',
    `Next: ${style.bold(command)}  ${meaning}.`,
    style.dim('"forge --help" lists every command.'),
  ]
}

export async function run(): Promise<void> {
  printResult(await setupSummary(), {}, lines)
}
