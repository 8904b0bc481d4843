import type { JsonObject } from '@forge/system'
import { startsWithMark, type Usage } from '@forge/transcript'
import { type Placed, textIn } from '../flat/item.ts'
import { withoutOwnContext } from './own-context.ts'
import { eventOf, isItem, isReply, isUsage, payloadOf, saidIn, summaryOf, usageOf } from './record.ts'

/** An item, with the events by which the screen shows it. Without those, a resumed session looks empty. */
export interface Unit {
  kind: 'item'
  item: Placed
  before: Placed[]
  after: Placed[]
  usage: Usage | undefined
}

export type Marker = { kind: 'compaction'; row: Placed; summary: string } | { kind: 'rollback'; turns: number }

/** These come before the item that they belong to, and so does any event between them and it. */
const LEADING = /^(task_started|agent_message|agent_reasoning.*|web_search_end|AgentMessage|Reasoning|WebSearch|Plan)$/
/** A row of Codex's own state would make it believe that the context at the session's start was still there. */
const STATE = ['session_meta', 'turn_context', 'world_state']
const OF_THE_SOURCE = ['context_compacted', 'ContextCompaction', 'thread_settings_applied']

function isLeftOut(record: JsonObject): boolean {
  const isFromHook = payloadOf(record).role === 'developer' && startsWithMark(saidIn(record) ?? '')
  return isFromHook || STATE.includes(`${record.type}`) || OF_THE_SOURCE.includes(eventOf(record) ?? '')
}

function markerOf(row: Placed): Marker | undefined {
  const summary = summaryOf(row.record)
  if (summary !== undefined) return { kind: 'compaction', row, summary }
  return eventOf(row.record) === 'thread_rolled_back'
    ? { kind: 'rollback', turns: Number(payloadOf(row.record).num_turns) || 0 }
    : undefined
}

/** Codex records the reply in which the model wrote a summary, and never sends it again. */
function* withoutSummaryReplies(recordsFromEnd: Iterable<Placed>): Generator<Placed, void> {
  let summary: string | undefined
  let isInReply = false
  for (const row of recordsFromEnd) {
    if (isItem(row.record)) {
      const { type, content } = payloadOf(row.record)
      const text = summary && isReply(row.record) ? textIn(content).trim() : ''
      isInReply = (text !== '' && summary?.trim().endsWith(text) === true) || (isInReply && type === 'reasoning')
      summary = undefined
      if (isInReply) continue
    }
    summary = summaryOf(row.record) ?? summary
    yield row
  }
}

/** Gives each event to the item before it or the one after, and leaves out all that no new session may hold. */
export function* unitsOf(recordsFromEnd: Iterable<Placed>): Generator<Unit | Marker, void> {
  let later: Unit | undefined
  // Each lies between `later` and the next item, newest first.
  let events: Placed[] = []
  let markers: Marker[] = []
  const shown = (rows: Placed[]): Placed[] => rows.filter(({ record }) => !isUsage(record))

  function* share(hasEarlier: boolean): Generator<Unit | Marker, Placed[]> {
    const rows = events.reverse()
    const lead = hasEarlier ? rows.findIndex(({ record }) => LEADING.test(eventOf(record) ?? '')) : 0
    // Events with no item after them yet belong to a turn or a reply that is still under way, and are dropped.
    if (later) yield { ...later, before: lead < 0 ? [] : shown(rows.slice(lead)) }
    yield* markers
    events = []
    markers = []
    return lead < 0 ? rows : rows.slice(0, lead)
  }

  // Context sizes cannot be compared across rows that were left out, or a web search, whose results are in no row.
  let series = 0
  for (const row of withoutOwnContext(withoutSummaryReplies(recordsFromEnd), () => series++)) {
    const marker = markerOf(row)
    if (marker) markers.push(marker)
    else if (isLeftOut(row.record)) continue
    else if (!isItem(row.record)) events.push(row)
    else {
      const after = yield* share(true)
      if (later && payloadOf(later.item.record).type === 'web_search_call') series++
      const usage = after.map(({ record }) => usageOf(record)).findLast(Boolean)
      later = {
        kind: 'item',
        item: row,
        before: [],
        after: shown(after),
        usage: usage && { ...usage, series: `series-${series}` },
      }
    }
  }
  yield* share(false)
}
