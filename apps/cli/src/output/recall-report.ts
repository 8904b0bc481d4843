import type { Recall, RecalledTurn } from '@forge/core'
import { say } from '@forge/messages'
import { RECALL_MARK } from '@forge/transcript'
import { localTime, shortId } from './format.ts'
import { plain, style } from './print.ts'

/** Who reads the report: a person, who asks for more with flags, or an agent, which does with a tool's arguments. */
type Reader = 'shell' | 'agent'

function when(at: string | null): string {
  return at ? localTime(at) : say('recall/undated')
}

export function hitLines({ lineage, hits, total }: Recall, withTools: boolean, reader: Reader): string[] {
  const id = shortId(lineage)
  const hint = !withTools && say(`recall/tools-for-${reader}`)
  if (total === 0) return [`${RECALL_MARK} ${say('recall/none', { lineage: id, hint })}`]
  return [
    `${RECALL_MARK} ${say('recall/found', { best: hits.length < total && hits.length, total, lineage: id })}`,
    ...hits.flatMap(({ ref, at, role, excerpt }) => [
      '',
      `${style.bold(plain(ref))}  ${style.dim(`${when(at)}  ${role}`)}`,
      `  ${plain(excerpt)}`,
    ]),
    '',
    style.dim(say(`recall/show-for-${reader}`)),
  ]
}

export function turnLines({ sessionId, messages, from, to, length }: RecalledTurn, reader: Reader): string[] {
  const at = (offset: number): string => say(`recall/from-for-${reader}`, { offset })
  const [next, start] = [to < length && at(to), from > 0 && at(0)]
  const part = say('recall/part', { from, to, length, next, start, both: next && start })
  return [
    `${RECALL_MARK} ${say('recall/from-session', { session: shortId(sessionId) })}`,
    ...messages.flatMap(({ kind, at, text }) => [
      '',
      style.bold(`── ${say(`recall/${kind}`)}, ${when(at)}`),
      plain(text.replaceAll('\r\n', '\n')),
    ]),
    ...(to < length || from > 0 ? ['', style.dim(part)] : []),
  ]
}
