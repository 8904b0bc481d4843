import { ForgeError, parseObject } from '@forge/transcript'
import { hooksAreOff } from '../config/load.ts'
import { count, requested } from '../config/values.ts'
import { logFailure } from '../gate/log.ts'
import type { Environment } from '../request.ts'
import { hasConversation } from '../sessions/describe.ts'
import { withConversation } from '../sessions/scan.ts'
import { whenCalm } from './calm.ts'
import { afterFork, askFork } from './fork.ts'
import { ModCall } from './mod-call.ts'
import { type Answer, type EventOf, type Job, type Outcome, Report } from './protocol.ts'
import { setBack } from './setbacks.ts'
import { lineFor } from './status-line.ts'
import { afterStaying, afterSwitch } from './switch.ts'
import { afterTurn, whenHeld } from './turn.ts'

/** The events that `FORGE_HOOKS=off` silences. All others follow from these, or from a command. */
const UNASKED = ['look', 'turn-ended', 'held', 'compacting']

function onCommand(call: ModCall, { goal, retain, isBusy }: EventOf<'command'>): Outcome {
  requested(count, 'The retain', retain)
  if (isBusy) return { say: 'A handoff or a reload is under way already.' }
  if (!withConversation(call.file, hasConversation)) return { say: 'There is no conversation in this session yet.' }
  const say = goal === 'manual' ? 'Reloading as soon as the handoff is written.' : 'The agent is writing a handoff.'
  return { say, order: { kind: 'wait', job: { goal, retain } } }
}

function decide(call: ModCall): Outcome | Promise<Outcome> {
  const { event } = call.report
  switch (event.kind) {
    case 'look':
      return {}
    case 'turn-ended':
      return afterTurn(call, event)
    case 'held':
      return whenHeld(call)
    case 'compacting':
      return call.standing().state === 'on' ? askFork(call, { goal: 'compaction' }) : {}
    case 'command':
      return onCommand(call, event)
    case 'calm':
      return whenCalm(call, event)
    case 'forked':
      return afterFork(call, event)
    case 'switched':
      return afterSwitch(call, event)
    case 'stayed':
      return afterStaying(call, event)
  }
}

/** The job that an error is a setback to. After a switch, or on the way to carrying on, there is none to try again. */
function jobAtStake({ event }: Report): Job | undefined {
  if (event.kind === 'command') return { goal: event.goal }
  if (event.kind === 'compacting') return { goal: 'compaction' }
  return 'job' in event && event.kind !== 'switched' && event.job.goal !== 'carry-on' ? event.job : undefined
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

async function outcomeOf(call: ModCall): Promise<Outcome> {
  try {
    return await decide(call)
  } catch (error) {
    const job = jobAtStake(call.report)
    if (!job) throw error
    return setBack(call, job, messageOf(error))
  }
}

function gaugeOf({ forge, report, file }: ModCall, { order }: Outcome): string {
  const { text } = lineFor(forge, forge.config, { ...report.session, ...file }, report.contextTokens)
  if (order?.kind === 'fork') return `${text} · writing the handoff…`
  return order?.kind === 'wait' && order.job.goal !== 'carry-on' ? `${text} · waiting for a pause…` : text
}

/** Answers one report from the mod with what to show and what to do. It never throws, and logs why it could not act. */
export async function steer(input: string, env: Environment): Promise<Answer> {
  try {
    const report = Report.safeParse(parseObject(input)).data
    if (!report) throw new ForgeError('bad-report', 'The plugin and the forge command do not understand each other.')
    if (hooksAreOff(env) && UNASKED.includes(report.event.kind)) return {}
    const call = new ModCall(report, env)
    await call.update(() => ({ client: report.client }))
    const outcome = await outcomeOf(call)
    // Nothing may come between a reload and its switch, and a job that is under way keeps its own gauge.
    const keepsGauge = outcome.order?.kind === 'switch' || (report.event.kind === 'command' && report.event.isBusy)
    return keepsGauge ? outcome : { ...outcome, gauge: gaugeOf(call, outcome) }
  } catch (error) {
    logFailure(env, error)
    return { problem: messageOf(error) }
  }
}
