import { pruneGateStates, type Reload, readGateState, removeWaiting } from '@forge/history'
import { realPath } from '../paths.ts'
import { withdraw } from '../reload/withdraw.ts'
import { shortId } from '../sessions/describe.ts'
import { wentOn } from '../sessions/newest.ts'
import { finish } from './carry-on.ts'
import type { ModCall } from './mod-call.ts'
import type { EventOf, Outcome } from './protocol.ts'
import { setBack } from './setbacks.ts'
import { thousands } from './status-line.ts'

function describe({ report, file }: ModCall, { from, contextTokens, startTokens }: Reload): string[] {
  const { length: jobs } = report.jobs
  const ended = jobs === 1 ? '1 scheduled job has' : `${jobs} scheduled jobs have`
  return [
    `Reloaded with a handoff and the latest turns: ${thousands(contextTokens)} → ${thousands(startTokens)} tokens.`,
    ...(jobs > 0 ? [`${ended} ended, and the agent is told so.`] : []),
    ...(wentOn(file.runtime, from) ? [`Session ${shortId(from.id)} went on meanwhile, and this one lacks that.`] : []),
  ]
}

/** The report is of the new session. */
export async function afterSwitch(call: ModCall, { job }: EventOf<'switched'>): Promise<Outcome> {
  const { forge, report } = call
  const reload = forge.lineages().into(report.session.id)
  if (!reload) return {}
  const { interruption } = readGateState(forge.home, reload.from.id)
  await call.update(() => ({ interruption }))
  removeWaiting(forge.home, { project: realPath(report.project), sessionId: reload.from.id })
  pruneGateStates(forge.home)
  return finish(call, [...describe(call, reload), ...(job.warnings ?? [])].join(' '), job.shellFolder)
}

/** A successor that was not switched to would fall behind, so it is taken back, and the next try makes another. */
export async function afterStaying(call: ModCall, { job, problem }: EventOf<'stayed'>): Promise<Outcome> {
  const reload = call.forge.lineages().into(job.successor ?? '')
  if (reload) await withdraw(call.forge, call.file.runtime, reload)
  if (reload && reload.from.id !== call.report.session.id) return {}
  if (problem !== undefined) return setBack(call, job, `The switch failed: ${problem}`)
  return { order: { kind: 'wait', job: { ...job, successor: undefined, warnings: [] } } }
}
