import type { Session } from '@forge/runtimes'
import { statOf } from '@forge/transcript'
import { endsOn, grows } from '../gate/lag.ts'
import { readGate } from '../gate/reading.ts'
import { hasLatestHandoff } from '../handoffs/stored.ts'
import { apply } from '../reload/apply.ts'
import { type Plan, plan } from '../reload/plan.ts'
import { automaticOptionsOf } from '../reload/request.ts'
import { alreadyReloaded, successionOf } from '../reload/succession.ts'
import { warningsOf } from '../reload/warnings.ts'
import { hasConversationAfter, requireConversation } from '../sessions/describe.ts'
import { wentOn } from '../sessions/newest.ts'
import { withConversation } from '../sessions/scan.ts'
import { carryOn, finish } from './carry-on.ts'
import { askFork } from './fork.ts'
import type { ModCall } from './mod-call.ts'
import type { EventOf, Job, Outcome } from './protocol.ts'
import { setBack, stop } from './setbacks.ts'

/** The runtime writes its rows in batches, 100 ms apart. */
const QUIET_MS = 150
const PATIENCE_MS = 3000
/** These are the plan doing its job, and would be said at every switch. */
const UNREMARKABLE = ['retain-shrunk', 'cut-moved']

/** Waits until the file holds the last reply and has stopped growing. That reply may also have been rewound. */
async function settle({ file }: ModCall, lastReply: string | undefined): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS
  while (Date.now() < deadline) {
    const size = statOf(file.path)?.size ?? 0
    const isWritten = !lastReply || withConversation(file, (session) => endsOn(session, lastReply))
    if (!(await grows(file.path, size, isWritten ? Date.now() + QUIET_MS : deadline))) return
  }
}

/** A configured retain is obeyed, short of one that would start autopilot's next session past its gate point. */
function planFor({ forge, report }: ModCall, session: Session, { goal, retain }: Job): Plan {
  const trigger = goal === 'auto' ? 'auto' : 'manual'
  const options = {
    ...automaticOptionsOf({ retain }, forge),
    trigger,
    endedJobs: report.jobs,
    shellFolder: report.shellFolder,
  } as const
  const planned = plan(forge, session, options)
  if (goal !== 'auto' || options.retain === undefined || planned.startTokens < planned.gateTokens) return planned
  return plan(forge, session, { ...options, retain: undefined, defaultRetain: options.retain })
}

function loopAhead(
  { forge }: ModCall,
  { source, options, startTokens, roomTokens, gateTokens }: Plan,
): string | undefined {
  if (options.retain === undefined && startTokens > roomTokens) {
    return `Even the smallest tail would start a session with ${startTokens} tokens, against a gate point of ${gateTokens}. A shorter summary (handoff.summary_budget) or a later gate point makes room`
  }
  const made = forge.lineages().into(source.id)
  const seconds = made?.trigger === 'auto' ? (Date.now() - Date.parse(made.at)) / 1000 : Number.POSITIVE_INFINITY
  const least = forge.config['autopilot.min_interval_seconds']
  if (Math.abs(seconds) >= least) return undefined
  return `It was full again ${Math.round(seconds)} seconds after a reload, and autopilot.min_interval_seconds is ${least}`
}

/** One that autopilot fetched for an earlier try still serves while the tail reaches back to it. */
function hasHandoff(call: ModCall, { source, handoff, tail, retain }: Plan, job: Job): boolean {
  if (handoff.kind !== 'stored') return false
  if (handoff.text.name === job.handoff || hasLatestHandoff(call.forge, source)) return true
  const { handoff: fetched, compacted } = call.state().autopilot ?? {}
  return (
    job.goal === 'auto' &&
    handoff.text.name === fetched &&
    (!handoff.movedCut || (compacted === true && tail.tokens <= 2 * retain))
  )
}

function switchTo({ report: { shellFolder } }: ModCall, job: Job, sessionId: string, warnings: string[]): Outcome {
  const next = { ...job, successor: sessionId, shellFolder, warnings: [...(job.warnings ?? []), ...warnings] }
  return { order: { kind: 'switch', job: next, sessionId } }
}

/** A client that was killed just before its switch has left the very session that is wanted. */
function afterEarlierReload(call: ModCall, session: Session, job: Job): Outcome | Promise<Outcome> | undefined {
  const succession = successionOf(call.forge.lineages(), session)
  if (succession.kind !== 'taken') return undefined
  const { runtime } = session
  const { from, to } = succession.newest
  const isUnused = from.id === session.id && !wentOn(runtime, to) && !runtime.isLive(to.id)
  if (isUnused && !hasConversationAfter(session, from.bytes)) return switchTo(call, job, to.id, [])
  const cause = alreadyReloaded(succession).message.replace(
    /, so nothing.*/s,
    () => `. To go on there, type ${runtime.plugin?.switchLine(to.id)}`,
  )
  return job.goal === 'auto' ? stop(call, cause) : setBack(call, job, cause)
}

async function reloadNow(call: ModCall, session: Session, job: Job): Promise<Outcome> {
  const { forge } = call
  requireConversation(session)
  const planned = planFor(call, session, job)
  const isReady = hasHandoff(call, planned, job)
  if (job.goal === 'auto') {
    const state = call.state()
    const { contextTokens, gateTokens } = readGate(session, forge.config, state, undefined).facts
    // Below the gate point a reload is worth it only to undo a compaction, while the tail still reaches before that.
    if (contextTokens < gateTokens && !(state.autopilot?.compacted && isReady)) {
      await call.remember({ compacted: false })
      return finish(call)
    }
    const loop = loopAhead(call, planned)
    if (loop) return stop(call, loop)
  }
  const earlier = afterEarlierReload(call, session, job)
  if (earlier) return earlier
  if (!isReady && job.handoff) return setBack(call, job, 'The conversation has outrun the handoff')
  if (!isReady) return askFork(call, job)
  if (session.hasGrown()) return { order: { kind: 'wait', job } }

  const applied = await apply(forge, planned)
  const warnings = [...warningsOf(forge, planned), ...applied.warnings].filter(
    ({ code }) => !UNREMARKABLE.includes(code),
  )
  return switchTo(
    call,
    job,
    planned.id,
    warnings.map(({ message }) => message),
  )
}

/** Takes a job's next step. Anything may have happened during the wait, so all of it is decided afresh. */
export async function whenCalm(call: ModCall, { job, lastReply }: EventOf<'calm'>): Promise<Outcome> {
  if (job.goal === 'carry-on') return carryOn(call, job)
  if (job.goal === 'auto' && call.standing().state !== 'on') return finish(call)
  if (call.report.isRewound) {
    await call.update(() => ({ interruption: undefined }))
    return job.goal === 'auto'
      ? {}
      : setBack(call, job, 'The session does not hold your rewind yet, so send a message first')
  }
  await settle(call, lastReply)
  if (job.goal === 'handoff') return askFork(call, job)
  const session = call.file.runtime.open(call.file.path)
  try {
    return await reloadNow(call, session, job)
  } finally {
    session.close()
  }
}
