import type { Recall, RecalledMessage, RecalledTurn } from '@forge/core'
import { RECALL_MARK } from '@forge/transcript'
import { counted, localTime, number, shortId } from './format.ts'
import { plain, style } from './print.ts'

/** How the reader asks for more: with flags, or with a tool's arguments. */
export interface Hints {
  tools: string
  show: string
  from(offset: number): string
}

const HEADINGS: Record<RecalledMessage['kind'], string> = {
  prompt: 'user',
  answer: 'user',
  reply: 'assistant',
  call: 'tool call',
  output: 'tool output',
  handoff: 'handoff',
}

function when(at: string | null): string {
  return at ? localTime(at) : 'undated'
}

export function hitLines({ lineage, hits, total }: Recall, withTools: boolean, hints: Hints): string[] {
  const place = `in lineage ${shortId(lineage)}`
  if (total === 0) {
    return [
      `${RECALL_MARK} No message ${place} has all those words. Try fewer${withTools ? '' : `, or ${hints.tools}`}.`,
    ]
  }
  return [
    `${RECALL_MARK} ${hits.length < total ? `The best ${hits.length} of ` : ''}${counted(total, 'message')} ${place}`,
    ...hits.flatMap(({ ref, at, role, excerpt }) => [
      '',
      `${style.bold(plain(ref))}  ${style.dim(`${when(at)}  ${role}`)}`,
      `  ${plain(excerpt)}`,
    ]),
    '',
    style.dim(hints.show),
  ]
}

export function turnLines({ sessionId, messages, from, to, length }: RecalledTurn, hints: Hints): string[] {
  const more = [
    ...(to < length ? [`${hints.from(to)} goes on`] : []),
    ...(from > 0 ? [`${hints.from(0)} is its start`] : []),
  ]
  return [
    `${RECALL_MARK} From session ${shortId(sessionId)}`,
    ...messages.flatMap(({ kind, at, text }) => [
      '',
      style.bold(`── ${HEADINGS[kind]}, ${when(at)}`),
      plain(text.replaceAll('\r\n', '\n')),
    ]),
    ...(more.length > 0
      ? [
          '',
          style.dim(
            `These are characters ${number(from)} to ${number(to)} of ${number(length)}; ${more.join(', and ')}.`,
          ),
        ]
      : []),
  ]
}
