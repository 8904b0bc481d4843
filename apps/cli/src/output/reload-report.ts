import type { ReloadPlan, ReloadReport } from '@forge/core'
import { counted, fields, gauge, number, sessionName, shortId } from './format.ts'
import { plain, style } from './print.ts'

type Report = ReloadPlan | ReloadReport

const HANDOFFS: Record<string, string> = { injected: 'from the file', stored: "this session's", none: 'none' }

function cutOf({ cut }: Report): string {
  if (cut.kind === 'whole') return 'none: the whole session fits'
  return cut.kind === 'prompt' ? 'at a prompt' : `inside a turn, leaving out ${counted(cut.missingSteps, 'step')} of it`
}

function thinkingOf({ thinking: { kept, dropped }, thinkingPolicy }: Report): string {
  const why = thinkingPolicy === 'drop' ? '' : ' (the model would not accept it after a cut)'
  const parts = [
    kept > 0 && `${counted(kept, 'block')} kept`,
    dropped > 0 && `${counted(dropped, 'block')} removed${why}`,
  ]
  return parts.filter(Boolean).join(', ') || 'none in the tail'
}

export function reloadFields(report: Report): string[] {
  const { keptTurns, keptSteps, keptTokens, retain, startTokens, gateTokens } = report
  return fields([
    [
      'Kept',
      `${counted(keptTurns, 'turn')}, ${counted(keptSteps, 'step')}, about ${number(keptTokens)} tokens (retain ${number(retain)})`,
    ],
    ['Cut', cutOf(report)],
    ['First prompt', report.firstPrompt && `"${plain(report.firstPrompt)}"`],
    ['Thinking', thinkingOf(report)],
    ['Squashed', report.squashed > 0 && counted(report.squashed, 'tool output')],
    ['Handoff', HANDOFFS[report.handoff ?? 'none'] ?? null],
    ['Carried', report.carried.join(', ') || null],
    ['Not carried', report.notCarried.join(', ') || null],
    ['Supersedes', report.supersedes && `${shortId(report.supersedes)}, which was never used`],
    ['Context', `${number(report.contextTokens)} tokens now, about ${number(startTokens)} at the new start`],
    ['Starts at', `${gauge(startTokens, gateTokens)} of the gate point (${number(gateTokens)})`],
  ])
}

export function reloadLines(report: Report, hasSwitched = false): string[] {
  const name = sessionName(report.source.id, report.title, report.chosenBy)
  if (!report.session) return [`Dry run for ${name}`, '', ...reloadFields(report), '', 'Nothing was written.']
  const next = hasSwitched
    ? [`Its pane has switched to ${shortId(report.session.id)}.`]
    : ['Go on in the new session with:', `  ${style.bold(plain(report.resumeCommand))}`]
  return [`Reloaded ${name}`, '', ...reloadFields(report), '', ...next]
}
