import { logHookFailure } from '@forge/history'
import { shortId } from '../sessions/describe.ts'
import { finish } from './carry-on.ts'
import type { ModCall } from './mod-call.ts'
import type { Job, Outcome } from './protocol.ts'

const MOST_FAILURES = 3

/** The cause in an error's message, without the lines of advice for a shell. */
function sentence(cause: string): string {
  return `${cause
    .split('\n')[0]
    ?.replace(/ Try again, or use --inject FILE\.$/, '')
    .replace(/[.:\s]+$/, '')}.`
}

/** Gives a session up, and leaves it to the gate. */
export async function stop(call: ModCall, cause: string): Promise<Outcome> {
  const reason = sentence(cause)
  const message = `Autopilot stopped for session ${shortId(call.report.session.id)}. ${reason}`
  logHookFailure(call.forge.home, { code: 'autopilot-stopped', message })
  await call.remember({ failures: 0, stop: { at: new Date().toISOString(), reason } })
  return finish(
    call,
    `Autopilot has stopped for this session. ${reason} Once that is mended, "/forge:autopilot on" starts it again.`,
  )
}

/** The session goes on as it is. `counts` is false for what is nobody's fault and will pass, such as a usage limit. */
export async function setBack(call: ModCall, { goal }: Job, cause: string, counts = true): Promise<Outcome> {
  const why = sentence(cause)
  if (goal === 'compaction') return { say: `No handoff was written before the compaction. ${why}` }
  if (goal !== 'auto') return finish(call, `${goal === 'handoff' ? 'No handoff was written' : 'Not reloaded'}. ${why}`)
  const failures = (call.state().autopilot?.failures ?? 0) + Number(counts)
  if (failures >= MOST_FAILURES) return stop(call, `It failed ${failures} times. ${why}`)
  await call.remember({ failures })
  const tally = counts ? ` (failure ${failures} of ${MOST_FAILURES})` : ''
  return finish(call, `Not reloaded. ${why} Autopilot tries again when the next turn ends${tally}.`)
}
