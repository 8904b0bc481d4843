import type { Session } from '@forge/runtimes'
import { statOf, steadyMs } from '@forge/system'
import { makesCalls, replyTextOf } from '@forge/transcript'
import type { Reading } from '../control/facts.ts'

/** A runtime has been seen to write the last reply 210 ms after it ran the hook. */
export const LAG_MS = 500
const POLL_MS = 20
/** A margin in tokens, larger than one step is likely to add. */
const NEAR = 30_000

/** The text of the reply that the file ends on, or undefined when it ends in the middle of a turn. */
function closingReply(session: Session): string | undefined {
  for (const segment of session.segmentsFromEnd()) {
    if (segment.kind === 'step') return makesCalls(segment) ? undefined : replyTextOf(segment)
    if (segment.kind !== 'aside') break
  }
  return undefined
}

export function endsOn(session: Session, reply: string): boolean {
  return closingReply(session)?.trim().endsWith(reply.trim().slice(-40)) === true
}

/** Whether the reply that ended the turn is not in the file yet, and could be the one that passes the gate point. */
export function isWorthWaiting(
  session: Session,
  lastReply: string | undefined,
  { facts, isMeasured }: Reading,
): boolean {
  const { contextTokens, gateTokens } = facts
  if (contextTokens >= gateTokens || (isMeasured && contextTokens < Math.min(gateTokens / 2, gateTokens - NEAR)))
    return false
  if (closingReply(session) === undefined) return true
  // Even the prompt may be missing, so that the file ends on the turn before.
  return lastReply !== undefined && contextTokens >= gateTokens - NEAR && !endsOn(session, lastReply)
}

/** False when the deadline passes with the file still no larger than `size`. */
export async function grows(path: string, size: number, deadline: number): Promise<boolean> {
  while (steadyMs() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    if ((statOf(path)?.size ?? 0) > size) return true
  }
  return false
}
