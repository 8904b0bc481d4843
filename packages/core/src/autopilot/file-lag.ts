// The client writes its rows in batches, so its file lags behind what the mod reports.

import type { Session } from '@forge/runtimes'
import { type SessionAt, withConversation } from '@forge/sessions'
import { statOf, steadyMs } from '@forge/system'
import { endsOn, grows } from '../gate/lag.ts'
import { hasPacketSince } from '../reload/in-place.ts'

/** Batches come 100 ms apart. */
const QUIET_MS = 150
const PATIENCE_MS = 3000

/** Waits until `isWritten` holds and the file has then not grown for `quietMs`, or until patience runs out. */
async function waitFor(file: SessionAt, isWritten: (session: Session) => boolean, quietMs: number): Promise<void> {
  const deadline = steadyMs() + PATIENCE_MS
  while (steadyMs() < deadline) {
    const size = statOf(file.path)?.size ?? 0
    if (!(await grows(file.path, size, withConversation(file, isWritten) ? steadyMs() + quietMs : deadline))) return
  }
}

/** Waits for the last reply to reach the file. A reply that was rewound never does, so the wait is bounded. */
export function waitForReply(file: SessionAt, lastReply: string | undefined): Promise<void> {
  return waitFor(file, (session) => !lastReply || endsOn(session, lastReply), QUIET_MS)
}

export function waitForPacket(file: SessionAt, bytes: number): Promise<void> {
  return waitFor(file, (session) => hasPacketSince(session, bytes), 0)
}

/** Gives the row of an API error the time to reach the file. */
export function waitForError(file: SessionAt): Promise<void> {
  return waitFor(file, () => true, 2 * QUIET_MS)
}
