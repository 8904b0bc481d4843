import type { EngineInterface } from 'claude-code'
import type { Answer, Event, Order } from './protocol.ts'
import { messageOf, report } from './report.ts'
import { seen } from './seen.ts'

const POLL_MS = 200
/** A draft that has rested this long is no longer being typed. The switch leaves it in the box. */
const REST_MS = 3000

/** The prompt box as last read, and since when it has been so. Pastes raise no event, so it is polled. */
const box = { state: '', since: 0 }
let changesAtCalm = 0
let queued: { order: Order; sessionId: string } | undefined
let lastProblem: string | undefined

async function isCalm($: EngineInterface): Promise<boolean> {
  const [{ state }, draft, now] = [await $.session.info(), await $.prompt.read(), await $.clock.now()]
  if (JSON.stringify(draft) !== box.state) Object.assign(box, { state: JSON.stringify(draft), since: now })
  // The client is busy while a subagent runs, and idle with only a shell in the background.
  return !seen.isTurnRunning && state?.status === 'idle' && (draft.text === '' || now - box.since >= REST_MS)
}

export async function fork($: EngineInterface, { job, prompt }: Extract<Order, { kind: 'fork' }>): Promise<Event> {
  try {
    const reply = await $.model.fork({ prompt })
    if (reply.isAnswered) return { kind: 'forked', job, result: { text: reply.text } }
    const detail = reply.reason === 'api-error' ? [reply.status, reply.error].filter(Boolean).join(' ') : undefined
    return { kind: 'forked', job, result: { failure: reply.reason, detail } }
  } catch (error) {
    return { kind: 'forked', job, result: { failure: 'refused', detail: messageOf(error) } }
  }
}

async function switchTo($: EngineInterface, { job, sessionId }: Extract<Order, { kind: 'switch' }>): Promise<Event> {
  if (seen.changes !== changesAtCalm || !(await isCalm($))) return { kind: 'stayed', job }
  // Unlike /resume, this leaves the prompt box alone.
  const problem = await $.session.load({ id: sessionId }).then(({ skip }) => skip, messageOf)
  if ((await $.session.id()) === sessionId) return { kind: 'switched', job }
  return { kind: 'stayed', job, problem: (await isCalm($)) ? (problem ?? 'the client stayed where it was') : undefined }
}

/** Carries an order out, and gives what came of it. Nothing does once the person has moved to another session. */
async function obey($: EngineInterface, order: Order, sessionId: string): Promise<Event | undefined> {
  const hasLeft = async (): Promise<boolean> => (await $.session.id()) !== sessionId
  if (await hasLeft()) return order.kind === 'switch' ? { kind: 'stayed', job: order.job } : undefined
  switch (order.kind) {
    case 'wait':
      while (!(await hasLeft()) && !(await isCalm($))) await $.clock.sleep(POLL_MS)
      changesAtCalm = seen.changes
      return (await hasLeft()) ? undefined : { kind: 'calm', job: order.job, lastReply: seen.lastReply }
    case 'fork': {
      const forked = await fork($, order)
      return (await hasLeft()) ? undefined : forked
    }
    case 'switch':
      return switchTo($, order)
    case 'submit':
      await $.prompt.submit({ text: order.text })
      return undefined
    case 'end-turn':
      return undefined
  }
}

/** A lasting problem, such as a broken config, is said once. */
export function tell($: EngineInterface, { say, problem }: Answer): void {
  if (say) $.ui.log(say)
  if (problem && problem !== lastProblem) $.ui.log(problem)
  lastProblem = problem
}

async function carryThrough($: EngineInterface, first: Order, startedIn: string): Promise<void> {
  let sessionId = startedIn
  for (let order: Order | undefined = first; order; ) {
    const event = await obey($, order, sessionId)
    if (!event) return
    if (event.kind === 'switched' && order.kind === 'switch') sessionId = order.sessionId
    const answer = await report($, event)
    if (event.kind === 'switched') seen.jobs = []
    tell($, answer)
    order = answer.order
  }
}

/** One job runs at a time, and the latest one that came meanwhile follows it. */
export async function take($: EngineInterface, order: Order | undefined): Promise<void> {
  if (!order) return
  queued = { order, sessionId: await $.session.id() }
  if (seen.isBusy) return
  seen.isBusy = true
  while (queued) {
    const next = queued
    queued = undefined
    await carryThrough($, next.order, next.sessionId).catch((error) => tell($, { problem: messageOf(error) }))
  }
  seen.isBusy = false
}
