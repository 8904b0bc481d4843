import { MOST_FAILURES, type Notice } from '@forge/control'
import type { Reload } from '@forge/history'
import { thousands } from './status-line.ts'

export const REWIND_TO_COPY: string =
  'That prompt is a copy that a reload made. Going back to it would drop the skills, plan and red lines that follow it. ' +
  'Choose the same prompt above the handoff, or this one again to go back all the same.'

/** What a notice may need beside its own fields. */
export interface Circumstances {
  /** The runtime, as people know it. */
  label: string
  reload: Reload | undefined
  /** More sentences about that reload. */
  remarks: string[]
}

/** The cause in an error's message, without the lines of advice for a shell. */
function sentence(cause: string): string {
  return `${cause.split('\n')[0]?.replace(/[.:\s]+$/, '')}.`
}

function notDone(
  { task, cause, wasCompacting, failures }: Extract<Notice, { kind: 'not-done' }>,
  label: string,
): string {
  const why = sentence(cause)
  const tally = failures === undefined ? '' : ` (failure ${failures} of ${MOST_FAILURES})`
  if (task.goal === 'before-compaction') return `No handoff was written before the compaction. ${why}`
  if (task.goal === 'handoff') return `No handoff was written. ${why}`
  if (wasCompacting) return `Not reloaded, so ${label}'s own compaction stands${tally}. ${why}`
  return `Not reloaded. ${why}${task.trigger === 'auto' ? ` Autopilot tries again when the next turn ends${tally}.` : ''}`
}

function sentencesOf(notice: Notice, { label, reload, remarks }: Circumstances): string[] {
  switch (notice.kind) {
    case 'busy':
      return ['A handoff or a reload is under way already.']
    case 'begun':
      return [
        notice.task.goal === 'handoff'
          ? 'The agent is writing a handoff.'
          : 'Reloading as soon as the handoff is written.',
      ]
    case 'handoff-saved':
      return notice.task?.goal === 'before-compaction'
        ? ['Handoff saved before the compaction. A reload brings the turns back.']
        : ['Handoff saved; /forge:handoff shows it.']
    case 'reloaded': {
      const sizes = reload ? `: ${thousands(reload.contextTokens)} → ${thousands(reload.startTokens)} tokens` : ''
      return [
        `Reloaded with a handoff and the latest turns${notice.isInPlace ? ', in place' : ''}${sizes}.`,
        ...remarks,
      ]
    }
    case 'not-done':
      return [notDone(notice, label)]
    case 'autopilot-stopped':
      return [
        `Autopilot has stopped for this session${notice.wasCompacting ? `, and ${label}'s own compaction stands` : ''}.`,
        sentence(notice.reason),
        'Once that is mended, "/forge:autopilot on" starts it again.',
      ]
    case 'gate-gave-up':
      return []
  }
}

/** One line for the person in the client. */
export function renderNotice(notice: Notice, circumstances: Circumstances): string {
  const warnings = 'warnings' in notice ? notice.warnings.map(({ message }) => message) : []
  return [...sentencesOf(notice, circumstances), ...warnings].join(' ')
}
