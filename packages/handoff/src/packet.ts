import type { Warning } from '@forge/transcript'
import { type Handoff, NOTE_BUDGET } from './handoff.ts'

export interface Packet {
  lineage: string
  sourceId: string
  handoff: Handoff | undefined
  /** The runtime's own summary of what it compacted, where no handoff covers that. */
  compactionSummary: string | undefined
  cut: { kind: 'prompt' | 'step' | 'whole'; turns: number; squashed: number; thinkingDropped: number }
  /** The folder that holds the lineage's earlier sessions. */
  archive: string
}

/** Text from elsewhere can neither close the packet nor open a second one. */
function quoted(text: string): string {
  return text.replace(/<(\/?forge-handoff)/gi, '&lt;$1')
}

function section(title: string, text: string | undefined): string[] {
  return text ? [`## ${title}\n\n${quoted(text)}`] : []
}

function whatWasCut({ cut, handoff, archive }: Packet): string {
  const turns = cut.turns === 1 ? 'The latest turn follows' : `The latest ${cut.turns} turns follow`
  const kept = {
    whole: 'All the turns of the previous session follow, word for word.',
    prompt: `${turns}, word for word. Everything earlier was cut.`,
    step: 'The latest steps follow, word for word. Everything earlier was cut, and a line marks where the first turn lost steps.',
  }
  return [
    kept[cut.kind],
    handoff ? '' : 'No handoff was written for this reload.',
    cut.squashed > 0 ? 'Long tool output was shortened where a mark says so.' : '',
    cut.thinkingDropped > 0 ? 'Your thinking in those turns was removed.' : '',
    `To recall something that is not here, search the earlier sessions (JSON lines) in ${archive} rather than guess.`,
  ]
    .filter(Boolean)
    .join(' ')
}

export function renderPacket(packet: Packet): string {
  return [
    '<forge-handoff>\nThis conversation began in an earlier session, and Forge has carried it over to make room. ' +
      'This message comes from Forge, not from the user, and needs no reply.',
    ...section('Summary from an earlier compaction', packet.compactionSummary),
    ...section('Summary', packet.handoff?.summary),
    ...section('Note', packet.handoff?.note),
    ...section('What was cut', whatWasCut(packet)),
    `Lineage: ${packet.lineage}\nPrevious session: ${packet.sourceId}\n</forge-handoff>`,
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
