import { renderCarryOn } from '@forge/handoff'
import type { ModCall } from './mod-call.ts'
import type { Job, Outcome } from './protocol.ts'

/** Ends a job. However it went, an agent that Forge brought to a stop is not left standing. */
export function finish(call: ModCall, say?: string, shellFolder?: string): Outcome {
  const isStanding = call.state().interruption === 'stopped'
  return { say, order: isStanding ? { kind: 'wait', job: { goal: 'carry-on', shellFolder } } : undefined }
}

export async function carryOn(call: ModCall, { shellFolder }: Job): Promise<Outcome> {
  if (call.state().interruption !== 'stopped') return {}
  await call.update(({ autopilot }) => ({
    interruption: undefined,
    autopilot: autopilot && { ...autopilot, isHeld: false },
  }))
  return { order: { kind: 'submit', text: renderCarryOn(shellFolder) } }
}
