import type { JsonObject } from '@forge/system'
import { type DamageLog, NO_CALL_LINE, NO_RESULT_LINE } from '../damage.ts'
import { objectAt } from '../records.ts'
import type { BranchRow } from './branch.ts'
import { answeredIdOf, answersOf, blocksOf, callIdOf, callsOf, isReply, isThinking, withBlocks } from './record.ts'

const NO_CALL = { type: 'text', text: NO_CALL_LINE }

function unansweredCalls(rows: BranchRow[]): Set<string> {
  const answered = new Set(rows.flatMap((row) => answersOf(row.record)))
  return new Set(rows.flatMap((row) => callsOf(row.record)).filter((id) => !answered.has(id)))
}

/** False while the reply is still being streamed or one of its tools still runs. */
export function isFinished(step: BranchRow[]): boolean {
  const reply = step.map((row) => row.record).filter(isReply)
  const blocks = reply.flatMap(blocksOf)
  const callToCome = objectAt(reply.at(-1) ?? {}, 'message').stop_reason === 'tool_use' && !blocks.some(callIdOf)
  return unansweredCalls(step).size === 0 && !blocks.every(isThinking) && !callToCome
}

/** As the client does, drops a row none of whose calls was answered, and fills in the results that a row lacks. */
function withoutOpenCalls(rows: BranchRow[], damage: DamageLog): BranchRow[] {
  const open = unansweredCalls(rows)
  if (open.size === 0) return rows
  const missing: JsonObject[] = []
  const kept = rows.flatMap((row) => {
    const blocks = blocksOf(row.record)
    const isOpen = (block: JsonObject): boolean => open.has(callIdOf(block) ?? '')
    if (!blocks.some(isOpen)) return [row]
    damage.note('unanswered-call', row.offset)
    const calls = blocks.filter((block) => block.type === 'tool_use')
    if (calls.length > 0 && calls.every(isOpen)) return []
    for (const call of calls.filter(isOpen)) {
      missing.push({ type: 'tool_result', tool_use_id: call.id, content: NO_RESULT_LINE, is_error: true })
    }
    // Only the server can answer a call to one of its own tools.
    const rest = blocks.filter((block) => block.type === 'tool_use' || !isOpen(block))
    return rest.length > 0 ? [{ ...row, record: withBlocks(row.record, rest) }] : []
  })
  const last = kept.findLast((row) => row.record.type === 'user' && answersOf(row.record).length > 0)
  if (!last || missing.length === 0) return kept
  const filled = { ...last, record: withBlocks(last.record, [...missing, ...blocksOf(last.record)]) }
  return kept.map((row) => (row === last ? filled : row))
}

function withoutOrphans(rows: BranchRow[], damage: DamageLog): BranchRow[] {
  const open = new Set(rows.flatMap((row) => callsOf(row.record)))
  return rows.flatMap((row) => {
    const blocks = blocksOf(row.record)
    // Deleting as it goes makes a second answer to one call an orphan too.
    const kept = blocks.filter((block) => answeredIdOf(block) === undefined || open.delete(answeredIdOf(block) ?? ''))
    if (kept.length === blocks.length) return [row]
    damage.note('orphan-result', row.offset)
    if (row.record.type === 'assistant')
      return kept.length > 0 ? [{ ...row, record: withBlocks(row.record, kept) }] : []
    return [{ ...row, record: { ...withBlocks(row.record, [...kept, NO_CALL]), isMeta: true } }]
  })
}

/** The rows with every call answered and every result called for. Rows that were so already are not touched. */
export function paired(rows: BranchRow[], damage: DamageLog): BranchRow[] {
  const open = new Set<string>()
  let hasOrphan = false
  for (const { record } of rows) {
    for (const id of callsOf(record)) open.add(id)
    for (const id of answersOf(record)) hasOrphan ||= !open.delete(id)
  }
  return open.size > 0 || hasOrphan ? withoutOrphans(withoutOpenCalls(rows, damage), damage) : rows
}
