// Turns what the mod or the daemon reports into an event for the reducer.
import type { Actor, ActorEvent } from '@forge/control'
import { readSessionRecord, reloadIn } from '@forge/history'
import { say } from '@forge/messages'
import { type Forge, latestSummary, overflowOf, requestFor, withConversation, withSession } from '@forge/sessions'
import type { TargetSession } from '../control/jobs.ts'
import { sessionAt } from '../control/jobs.ts'
import { runHeadless } from '../handoffs/ask.ts'
import { readCommandWords } from './command-words.ts'
import { waitForError, waitForPacket, waitForReply } from './file-lag.ts'
import type { Reply, Report } from './protocol.ts'

export function actorOf({ client }: Report): Actor {
  const [kind, processId] = client ? (['mod', client.processId] as const) : (['daemon', process.pid] as const)
  return { kind, processId, id: `${kind}-${processId}` }
}

/** Asks through a headless run. A client that has just resumed has no request to fork, nor has the daemon, and after an overflow a fork is refused. */
async function askWithoutFork(forge: Forge, { runtime, session }: TargetSession): Promise<Reply> {
  const file = { runtime, path: session.path }
  const { phase } = readSessionRecord(forge.home, session.id).control
  if (phase.name !== 'fetching') return { text: '' }
  const { problem, task } = phase
  const request = withSession(file, (opened) => requestFor(forge, opened, { problem, focus: task.focus }))
  const answer = await runHeadless(forge, file, request)
  return 'reply' in answer ? { text: answer.reply } : { failure: 'headless', detail: answer.problem }
}

async function answerOf(forge: Forge, target: TargetSession, actor: Actor, forked: Reply): Promise<ActorEvent> {
  const file = sessionAt(target)
  const { phase } = readSessionRecord(forge.home, target.session.id).control
  const isCompacting = 'task' in phase && ['in-place', 'before-compaction'].includes(phase.task.goal)
  // During a compaction the client has already tried with less.
  const isRescue = (): boolean => !isCompacting && withConversation(file, overflowOf)?.hasOverflowed === true
  const cannotFork = 'failure' in forked && (forked.failure === 'nothing-to-fork' || isRescue())
  const result = cannotFork ? await askWithoutFork(forge, target) : forked
  const previousSummary = withConversation(file, (session) => latestSummary(forge, session))
  const answered = { kind: 'answered', actor, reply: 'text' in result ? result.text : '', previousSummary } as const
  if ('text' in result || result.failure === 'empty-reply') return answered
  const why = [result.failure, result.detail].filter(Boolean).join(', ')
  const isTemporary = result.failure === 'api-error' || result.failure === 'aborted'
  return { ...answered, failure: { cause: say('task/request-failed', { reason: why }), isTemporary } }
}

/** The reducer's event for a report. Any waiting happens here, before the session's lock is taken. */
export async function eventOf(forge: Forge, target: TargetSession, report: Report): Promise<ActorEvent> {
  const { event } = report
  const actor = actorOf(report)
  const file = sessionAt(target)
  const { phase } = readSessionRecord(forge.home, target.session.id).control
  if (phase.name === 'swapping' && phase.owner.id === actor.id && event.kind !== 'look')
    await waitForPacket(file, reloadIn(phase.record)?.from.bytes ?? 0)
  switch (event.kind) {
    case 'look':
      return { ...event, actor }
    case 'turn-ended':
      if (event.hasFailed) await waitForError(file)
      return { kind: 'turn-ended', actor, isAnswered: event.isAnswered, byPerson: event.byPerson }
    case 'compacting': {
      const trigger = event.isManual ? 'manual' : 'auto'
      return { kind: 'compacting', actor, trigger, focus: event.words?.trim() || undefined }
    }
    case 'command': {
      const goal = event.goal === 'manual' ? 'reload' : 'handoff'
      return { kind: 'command', actor, goal, isBusy: event.isBusy === true, ...readCommandWords(event.retain) }
    }
    case 'calm':
      if ('task' in phase && !report.isRewound) await waitForReply(file, event.lastReply)
      return { kind: 'idle', actor, isRewound: report.isRewound === true }
    case 'forked':
      return answerOf(forge, target, actor, event.result)
    case 'stayed':
      return { kind: 'stayed', actor, problem: event.problem }
    case 'rewinding':
      return { kind: 'look', actor }
    default:
      return { kind: event.kind, actor }
  }
}
