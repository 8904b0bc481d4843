import type { JsonObject } from '@forge/system'
import { modelOf } from '../models.ts'
import { objectAt } from '../records.ts'
import { answersOf, callsOf, isBoundary, isMessage, replyId } from './record.ts'
import { usageOf } from './usage.ts'

/** What follows a row of a reply on the branch, up to the end of the next reply's step. */
export interface Following {
  /** The rows before the next row of a reply. */
  between: JsonObject[]
  next: JsonObject
  /** That row, and the rest of its step. */
  step(): JsonObject[]
}

function stopReasonOf(record: JsonObject): unknown {
  return objectAt(record, 'message').stop_reason
}

function areOfTwoRequests(row: JsonObject, next: JsonObject): boolean {
  const differ = (read: (record: JsonObject) => unknown): boolean =>
    Boolean(read(row) && read(next) && read(row) !== read(next))
  return differ(({ requestId }) => requestId) || differ((record) => usageOf(record)?.before) || differ(stopReasonOf)
}

/** Whether the rows show that one request wrote them both, or may be trusted to by their id. */
function areOfOneRequest(row: JsonObject): boolean {
  const { vendor } = modelOf(`${objectAt(row, 'message').model}`)
  return vendor === 'anthropic' || Boolean(row.requestId) || usageOf(row) !== undefined || !stopReasonOf(row)
}

function answersEarlierCall(step: JsonObject[]): boolean {
  const calls = new Set(step.flatMap(callsOf))
  return step.flatMap(answersOf).some((id) => !calls.has(id))
}

/**
 * Tells which rows make one reply, going backward. They share an id, and with slow streaming results lie between them.
 * But some proxies give every reply the same id, so rows with a message between them need more than that.
 */
export class ReplyRows {
  private readonly reusedIds = new Set<unknown>()

  isSameReply(row: JsonObject, { between, next, step }: Following): boolean {
    const id = replyId(row)
    // A reload in place copies the last reply, id and all, to just after its boundary.
    if (id !== replyId(next) || between.some(isBoundary)) return false
    if (id === undefined) return between.length === 0
    if (!between.some(isMessage)) return true
    if (stopReasonOf(row) === 'end_turn' || areOfTwoRequests(row, next)) this.reusedIds.add(id)
    return (!this.reusedIds.has(id) && areOfOneRequest(row)) || answersEarlierCall(step())
  }
}
