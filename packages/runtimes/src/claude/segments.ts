import { type Row, type Segment, type Step, stringOf } from '@forge/transcript'
import type { BranchRow, Stretch } from './branch.ts'
import type { DamageLog } from './damage.ts'
import { modelOf } from './models.ts'
import { isFinished, paired } from './pairing.ts'
import { partsOf } from './parts.ts'
import { isForgeAttachment, isGateRequest, promptText } from './prompt.ts'
import { attachmentType, isReply, markOf, objectAt, textsOf } from './record.ts'
import { usageOf } from './usage.ts'

function isKept({ record }: BranchRow): boolean {
  const type = attachmentType(record)
  // Copied over, these two would make the client strip thinking that the new session never lost.
  if (type === 'thinking_stripped' || type === 'thinking_drop') return false
  return !isForgeAttachment(record) && markOf(record).kind !== 'state'
}

function rowOf({ id, offset, record }: BranchRow): Row {
  return { id, offset, isReply: isReply(record), parts: partsOf(record), native: record }
}

function stepOf(rows: BranchRow[], thinkingLost: boolean): Step | undefined {
  const reply = rows.map((row) => row.record).filter(isReply)
  const last = reply.at(-1)
  if (!last) return undefined
  const model = modelOf(stringOf(objectAt(last, 'message').model) ?? '')
  // The rows of one reply repeat its input, and the last has the final output count.
  return { kind: 'step', rows: rows.map(rowOf), model, usage: usageOf(reply.findLast(usageOf) ?? last), thinkingLost }
}

/** The segment that a row begins, or undefined when it can only follow other rows. */
function opening(row: BranchRow): Segment | undefined {
  const { record } = row
  const mark = markOf(record)
  const text = promptText(record)
  if (text !== undefined) return { kind: 'prompt', rows: [rowOf(row)], text }
  if (record.isCompactSummary) return { kind: 'compaction', rows: [rowOf(row)], summary: textsOf(record).join('\n') }
  if (mark.kind === 'packet') return { kind: 'packet', rows: [rowOf(row)] }
  if (mark.kind === 'gap') return { kind: 'gap', rows: [rowOf(row)], steps: Number(mark.steps) || 0 }
  return isGateRequest(record) ? { kind: 'request', rows: [rowOf(row)] } : undefined
}

/** Attachments, an image's source and a command's expansion belong to the prompt before them. */
function accompaniesPrompt({ record }: BranchRow): boolean {
  if (record.type === 'attachment') return true
  return record.isMeta === true && !textsOf(record)[0]?.startsWith('<local-command-')
}

function segmentsBetweenSteps(rows: BranchRow[]): Segment[] {
  const segments: Segment[] = []
  for (const row of rows) {
    const open = segments.at(-1)
    const opened = opening(row)
    if (opened) segments.push(opened)
    else if (open?.kind === 'aside' || (open?.kind === 'prompt' && accompaniesPrompt(row))) open.rows.push(rowOf(row))
    else segments.push({ kind: 'aside', rows: [rowOf(row)] })
  }
  return segments
}

function stripsThinking(rows: BranchRow[]): boolean {
  return rows.some(({ record }) => attachmentType(record) === 'thinking_stripped')
}

export function* segmentsOf(stretchesFromEnd: Iterable<Stretch>, damage: DamageLog): Generator<Segment, void> {
  let thinkingLost = false
  let isLast = true
  for (const { step, after } of stretchesFromEnd) {
    thinkingLost ||= stripsThinking(step) || stripsThinking(after)
    const between = segmentsBetweenSteps(paired(after.filter(isKept), damage))
    yield* between.toReversed()
    if (!step[0]) continue
    // A step that a later prompt has overtaken will never finish, and is mended like any other.
    isLast &&= !between.some((segment) => segment.kind === 'prompt')
    if (isLast && !isFinished(step)) {
      damage.note('unfinished-step', step[0].offset)
      continue
    }
    isLast = false
    const rows = paired(step.filter(isKept), damage)
    const segment = stepOf(rows, thinkingLost)
    yield* segment ? [segment] : segmentsBetweenSteps(rows).reverse()
  }
}
