import { CARRY_ON } from '@forge/handoff'
import type { ModCall } from './mod-call.ts'
import type { Outcome } from './protocol.ts'

/** Ends a job. However it went, an agent that Forge brought to a stop is not left standing. */
export function finish(call: ModCall, say?: string): Outcome {
  const isStanding = call.state().interruption === 'stopped'
  return { say, order: isStanding ? { kind: 'wait', job: { goal: 'carry-on' } } : undefined }
}

export async function carryOn(call: ModCall): Promise<Outcome> {
  if (call.state().interruption !== 'stopped') return {}
  await call.update(() => ({ interruption: undefined }))
  return { order: { kind: 'submit', text: CARRY_ON } }
}
