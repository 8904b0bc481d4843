import { type Attempt, anchorOf, type Handoff, questionFor, review, wishIn } from '@forge/handoff'
import { askHeadless } from '../handoffs/ask.ts'
import { obtainHandoff } from '../handoffs/obtain.ts'
import { requestFor } from '../handoffs/request.ts'
import { saveHandoff } from '../handoffs/stored.ts'
import { requireConversation } from '../sessions/describe.ts'
import { finish } from './carry-on.ts'
import type { ModCall } from './mod-call.ts'
import type { EventOf, Job, Outcome } from './protocol.ts'
import { setBack } from './setbacks.ts'

function questionsFor(call: ModCall, { goal }: Job): string[] {
  const { interruption, autopilot } = call.state()
  const asksIfWaiting = interruption === 'stopped' && !autopilot?.isHeld
  const endsJobs = goal === 'auto' && call.report.jobs.length > 0
  return [...(asksIfWaiting ? [questionFor('interrupted')] : []), ...(endsJobs ? [questionFor('jobs-end')] : [])]
}

/** Puts the request to a fork of the session, which shows nothing and leaves nothing in it. */
export function askFork(call: ModCall, job: Job, again?: { attempt: Attempt; problem: string }): Outcome {
  return call.read((session) => {
    requireConversation(session)
    const request = requestFor(call.forge, session, again?.problem)
    const prompt = [request, ...questionsFor(call, job)].join('\n\n')
    const asking = {
      requests: again ? (job.asking?.requests ?? 0) + 1 : 1,
      attempt: again?.attempt ?? {},
      // A part of the first answer may be kept, and the session may have gone on since that.
      anchor: again ? job.asking?.anchor : anchorOf(session.segmentsFromEnd()),
    }
    return { order: { kind: 'fork', job: { ...job, asking }, prompt } }
  })
}

function store(call: ModCall, job: Job, handoff: Handoff): string {
  const { project, client } = call.report
  const occasion = { project, processId: `${client.processId}` }
  const authorship = { origin: 'asked', anchor: job.asking?.anchor, occasion } as const
  return call.read((session) => saveHandoff(call.forge, session, handoff, authorship)).name
}

async function withHandoff(call: ModCall, job: Job, handoff: string, warnings: string[] = []): Promise<Outcome> {
  if (job.goal === 'handoff') return finish(call, ['Handoff saved; /forge:handoff shows it.', ...warnings].join(' '))
  await call.remember({ handoff, compacted: job.goal === 'compaction' })
  if (job.goal === 'compaction') return { say: 'Handoff saved before the compaction. A reload brings the turns back.' }
  return { order: { kind: 'wait', job: { ...job, asking: undefined, handoff, warnings } } }
}

export async function afterFork(call: ModCall, { job, result }: EventOf<'forked'>): Promise<Outcome> {
  const { forge, file } = call
  // A process that has only just resumed a session has no request yet to fork.
  if ('failure' in result && result.failure === 'nothing-to-fork')
    return withHandoff(call, job, (await obtainHandoff(forge, file, askHeadless(forge, file))).name)
  if ('failure' in result && result.failure !== 'empty-reply') {
    const why = [result.failure, result.detail].filter(Boolean).join(', ')
    const willPass = result.failure === 'api-error' || result.failure === 'aborted'
    return setBack(call, job, `The request for a handoff failed (${why})`, !willPass)
  }

  const reply = 'text' in result ? result.text : ''
  const wish = job.goal === 'auto' ? wishIn(reply) : undefined
  if (wish === 'wake' && call.report.jobs.length > 0) await call.update(() => ({ interruption: 'stopped' }))
  if (wish === 'waiting' && !call.state().autopilot?.isHeld) await call.update(() => ({ interruption: undefined }))
  const { attempt = {}, requests = 1 } = job.asking ?? {}
  const reviewed = review(reply, attempt, requests, forge.config['handoff.summary_budget'])
  if (reviewed.kind === 'again') return askFork(call, job, reviewed)
  if (reviewed.kind === 'fail')
    return setBack(call, job, `The agent was asked twice for a handoff. ${reviewed.problem}`)
  const overrun = reviewed.overrun ? [`The summary is over its budget, at ${reviewed.overrun} characters.`] : []
  return withHandoff(call, job, store(call, job, reviewed.handoff), overrun)
}
