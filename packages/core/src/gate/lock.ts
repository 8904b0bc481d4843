import { type GateState, readGateState, withLock } from '@forge/history'
import type { Places } from '../places.ts'

/** Hooks run side by side, as after parallel tool calls, and each must see what the one before it did. */
export function withGateState<T>(
  { home }: Places,
  sessionId: string,
  work: (state: GateState) => T | Promise<T>,
): Promise<T> {
  return withLock(home, `gate-${sessionId}`, () => work(readGateState(home, sessionId)))
}
