import { extname } from 'node:path'
import { forgeError, maskedProse, say, type Warning, warningIf } from '@forge/messages'
import type { Period } from '@forge/search'
import { Forge, findMainLineage, ifReadable, type Member, type SessionRequest, scopeOf, titleOf } from '@forge/sessions'
import { type PeriodRequest, periodOf } from '../recall/period.ts'
import { Conversation, type Item } from './conversation.ts'
import { HTML } from './html.ts'
import { dayAndTime, type Layout } from './layout.ts'
import { MARKDOWN } from './markdown.ts'
import { writeUserFile } from './user-file.ts'

const LAYOUTS: Record<string, Layout> = { '.md': MARKDOWN, '.markdown': MARKDOWN, '.html': HTML, '.htm': HTML }

export interface ExportRequest extends SessionRequest, PeriodRequest {
  /** A file whose name ends in `.md` or `.html`. It replaces no file but an earlier export. */
  out: string
  /** Also tool calls and their output. */
  tools?: boolean
  /** Leaves in what looks like a key or a password. */
  keepSecrets?: boolean
}

export interface ExportReport {
  path: string
  lineage: string
  /** How many were written. */
  messages: number
  reloads: number
  warnings: Warning[]
}

function isWithin({ at }: Item, { sinceMs, untilMs }: Period): boolean {
  const ms = Date.parse(at ?? '')
  return (sinceMs === undefined || ms >= sinceMs) && (untilMs === undefined || ms < untilMs)
}

function titleAmong(members: Member[]): string {
  for (const member of members.toReversed()) {
    const title = ifReadable({ runtime: member.runtime, path: member.file() ?? '' }, titleOf)
    if (title) return title
  }
  return say('export/untitled')
}

/** Writes a lineage's whole conversation, each message once. It streams, so its memory does not grow with the conversation. */
export async function exportConversation(request: ExportRequest): Promise<ExportReport> {
  const forge = new Forge(request)
  const layout = LAYOUTS[extname(request.out).toLowerCase()]
  if (!layout) throw forgeError('bad-argument/export-name', { name: request.out })
  const period = periodOf(request)
  const { lineage, members } = await scopeOf(
    forge,
    request.session ?? (await findMainLineage(forge, undefined)).sessionId,
  )
  const conversation = new Conversation(forge, members, forge.lineages().reloadsOf(lineage), request.tools === true)
  const counts = { message: 0, reload: 0, fork: 0, masked: 0 }
  const shown = (text: string): string => {
    const masked = request.keepSecrets ? text : maskedProse(text)
    counts.masked += Number(masked !== text)
    return masked
  }

  function* pieces({ head, day, message, mark, end }: Layout): Generator<string, void> {
    yield head(titleAmong(members))
    let today = ''
    for (const member of members) {
      for (const { items } of conversation.entriesOf(member)) {
        for (const item of items.filter((one) => isWithin(one, period))) {
          const [date] = dayAndTime(item)
          if (date && date !== today) yield day(date)
          today = date || today
          counts[item.type]++
          yield item.type === 'message'
            ? message({ ...item, text: shown(item.text) })
            : mark({ ...item, note: item.type === 'reload' && item.note ? shown(item.note) : null })
        }
      }
    }
    if (counts.message === 0) throw forgeError('no-conversation/export', { isDated: request.since ?? request.until })
    yield end
  }

  const path = writeUserFile(request, request.out, pieces(layout), layout.opening)
  const gone = members.filter((member) => conversation.sourcesOf(member).length === 0).length
  const warnings = [
    ...warningIf(gone, 'sessions-gone', { gone, count: members.length }),
    ...warningIf(counts.masked, 'secrets-masked', { count: counts.masked }),
    ...forge.warnings,
  ]
  return { path, lineage, messages: counts.message, reloads: counts.reload, warnings }
}
