import type { Model, Row, Segment } from '@forge/transcript'
import type { DamageLog } from '../damage.ts'
import type { Item } from './item.ts'

/** A result whose call lies further back than this many items has lost it. */
const LONGEST_STEP = 200

/** What differs between the runtimes in making a step. */
export interface StepRules {
  modelOf(rows: Row[]): Model
  /** A result for a call that never got one. */
  missingResult(call: Row): Row
  /** A line in place of a result that has no call. */
  missingCall(result: Row): Row
}

function rowsOf(item: Item): Row[] {
  return item.kind === 'other' ? item.segment.rows : item.rows
}

/** The row of the item itself, among those that only the screen shows. */
function ownRow(item: Item): Row {
  return rowsOf(item).find(({ parts }) => parts.length > 0) ?? (rowsOf(item)[0] as Row)
}

function isFinished(items: Item[]): boolean {
  const answered = new Set(items.map((item) => item.kind === 'result' && item.callId))
  const replies = items.filter((item) => item.kind === 'reply')
  const saysSomething = replies.some(({ rows }) =>
    rows.some(({ parts }) => parts.some(({ kind }) => kind !== 'thinking')),
  )
  return saysSomething && replies.every(({ callId }) => callId === undefined || answered.has(callId))
}

/** The rows with every call answered and every result called for. What is mended goes last, after the real results. */
function paired(items: Item[], rules: StepRules, damage: DamageLog): Row[] {
  const open = new Map<string, Row>()
  const lines: Row[] = []
  const rows = items.flatMap((item) => {
    if (item.kind === 'reply' && item.callId !== undefined) open.set(item.callId, ownRow(item))
    if (item.kind !== 'result' || open.delete(item.callId)) return rowsOf(item)
    damage.note('orphan-result', ownRow(item).offset)
    lines.push(rules.missingCall(ownRow(item)))
    return item.rows.filter((row) => row !== ownRow(item))
  })
  for (const call of open.values()) damage.note('unanswered-call', call.offset)
  return [...rows, ...[...open.values()].map(rules.missingResult), ...lines]
}

/** Groups items, newest first, into segments. A step ends where a new reply follows the last of its results. */
export function* segmentsOf(
  itemsFromEnd: Iterable<Item>,
  rules: StepRules,
  damage: DamageLog,
): Generator<Segment, void> {
  let step: Item[] = []
  /** Results whose calls have not been reached yet. */
  const awaited = new Set<string>()
  let isLast = true

  function* flush(): Generator<Segment, void> {
    const items = step.reverse()
    step = []
    awaited.clear()
    if (!items[0]) return
    const usage = items.findLast((item) => item.usage)?.usage
    if (!items.some(({ kind }) => kind === 'reply')) yield { kind: 'aside', rows: paired(items, rules, damage) }
    else if (isLast && !isFinished(items)) {
      damage.note('unfinished-step', ownRow(items[0]).offset)
      yield { kind: 'unfinished', rows: items.flatMap(rowsOf), usage }
    } else {
      isLast = false
      const rows = paired(items, rules, damage)
      yield { kind: 'step', rows, model: rules.modelOf(rows), usage, thinkingLost: false }
    }
  }

  for (const item of itemsFromEnd) {
    const isInside = awaited.size > 0 && step.length < LONGEST_STEP
    if (item.kind === 'other' && !(isInside && item.segment.kind === 'aside')) {
      yield* flush()
      // A step that a later prompt has overtaken will never finish, and is mended like any other.
      isLast &&= item.segment.kind !== 'prompt'
      yield item.segment
      continue
    }
    const begins = item.kind === 'reply' ? item.endsTurn : step.some(({ kind }) => kind === 'reply')
    if (begins && !isInside) yield* flush()
    step.push(item)
    if (item.kind === 'result') awaited.add(item.callId)
    else if (item.kind === 'reply' && item.callId !== undefined) awaited.delete(item.callId)
  }
  yield* flush()
}
