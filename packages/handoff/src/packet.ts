import { type Descent, renderDescent, type Warning } from '@forge/transcript'
import { shellWarning } from './carry-on.ts'
import { type Handoff, NOTE_BUDGET } from './handoff.ts'

/** A prompt that the runtime would have sent by itself, on a cron schedule. */
export interface ScheduledJob {
  schedule: string
  recurring: boolean
  prompt: string
}

export interface Packet extends Descent {
  handoff: Handoff | undefined
  /** What followed the note, or `unknown` when its place in the conversation cannot be found. */
  since: { laterTurns: number; isLatest: boolean } | 'unknown'
  /** The handoff that opened the previous session. Any part that the new one lacks is passed on from it. */
  earlier: Partial<Handoff>
  /** The runtime's own summary of what it compacted, where no handoff covers that. */
  compactionSummary: string | undefined
  /** `all`: the session starts with the packet alone, in which the latest prompts and replies may be `quoted`. */
  cut:
    | { kind: 'prompt' | 'step' | 'whole'; turns: number; squashed: number; thinkingDropped: number }
    | { kind: 'all'; quoted: string[] }
  /** The folder that holds the lineage's earlier sessions. */
  archive: string
  /** Those that end with the previous session. */
  endedJobs: readonly ScheduledJob[]
  /** Where the agent's shell was, which a new session forgets. */
  shellFolder?: string
}

/** Text from elsewhere can neither close the packet nor open a second one. */
function quoted(text: string): string {
  return text.replace(/<(\/?forge-handoff)/gi, '&lt;$1')
}

function section(title: string, text: string | undefined): string[] {
  return text ? [`## ${title}\n\n${quoted(text)}`] : []
}

function whatWasKept(cut: Packet['cut']): string[] {
  if (cut.kind === 'all') {
    const but = cut.quoted.length > 0 ? ', but for the text of the latest prompts and replies above' : ''
    return [`All the turns of the previous session were cut${but}.`]
  }
  const turns = cut.turns === 1 ? 'The latest turn follows' : `The latest ${cut.turns} turns follow`
  const kept = {
    whole: 'All the turns of the previous session follow, word for word.',
    prompt: `${turns}, word for word. Everything earlier was cut.`,
    step: 'The latest steps follow, word for word. Everything earlier was cut, and a line marks where the first turn lost steps.',
  }
  return [
    kept[cut.kind],
    cut.squashed > 0 ? 'Long tool output was shortened where a mark says so.' : '',
    cut.thinkingDropped > 0 ? 'Your thinking in those turns was removed.' : '',
  ]
}

function ageOfNote({ handoff, since, cut }: Packet): string {
  if (!handoff) return 'No handoff was written for this reload.'
  if (since === 'unknown') return 'Later turns may have followed the note, and it does not cover them.'
  if (since.isLatest) return 'No turn followed the note.'
  const later = ['the last steps of its turn', '1 later turn'][since.laterTurns] ?? `${since.laterTurns} later turns`
  return `The note does not cover ${later}${cut.kind === 'all' ? '' : ', which you can read below'}.`
}

function whatWasCut(packet: Packet): string {
  const recall =
    `Nothing is lost, so look up what is not here rather than guess: call Forge's recall tool with session "${packet.lineage}", ` +
    `or run: forge recall --session ${packet.lineage} WORDS. The earlier sessions are also JSON lines in ${packet.archive}.`
  const shell = packet.shellFolder && shellWarning(packet.shellFolder)
  return [...whatWasKept(packet.cut), ageOfNote(packet), shell, recall].filter(Boolean).join(' ')
}

function endedJobs({ endedJobs: jobs }: Packet): string | undefined {
  const lines = jobs.map(
    ({ schedule, recurring, prompt }) =>
      `- ${schedule} (${recurring ? 'recurring' : 'once'}): ${JSON.stringify(prompt)}`,
  )
  const advice =
    'These were scheduled in the previous session, and the move ends them. Schedule again any that are still wanted.'
  return jobs.length > 0 ? [advice, ...lines].join('\n') : undefined
}

export function renderPacket(packet: Packet): string {
  const { handoff } = packet
  return [
    '<forge-handoff>\nThis conversation began in an earlier session, and Forge has carried it over to make room. ' +
      'This message comes from Forge, not from the user, and needs no reply.',
    ...section('Summary from before the previous session', handoff?.summary ? undefined : packet.earlier.summary),
    ...section('Summary', handoff?.summary),
    ...section('Summary from a compaction', packet.compactionSummary),
    ...section('Note from before the previous session', handoff ? undefined : packet.earlier.note),
    ...section('Note', handoff?.note),
    ...section(
      'The latest prompts and replies',
      packet.cut.kind === 'all' ? packet.cut.quoted.join('\n\n') : undefined,
    ),
    ...section('Scheduled jobs that have ended', endedJobs(packet)),
    ...section('What was cut', whatWasCut(packet)),
    renderDescent(packet),
  ].join('\n\n')
}

export function oversizedPacket(packet: string, summaryBudget: number): Warning[] {
  const limit = 2 * (summaryBudget + NOTE_BUDGET)
  if (packet.length <= limit) return []
  const message =
    `The packet holds ${packet.length} characters, more than the ${limit} that handoff.summary_budget suggests. ` +
    'It goes in whole, and takes room from the conversation.'
  return [{ code: 'packet-oversized', message }]
}
