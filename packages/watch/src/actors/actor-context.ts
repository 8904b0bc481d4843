import { say } from '@forge/messages'
import type { ToolUse } from '@forge/pane'
import type { Forge } from '@forge/sessions'
import type { Answer } from '../deciders/answer.ts'
import type { Keyboard, Typed } from '../keyboard.ts'
import { type Actor, allowance, countKeys } from '../limits.ts'
import type { Binding, PaneSnapshot } from '../pane-snapshot.ts'
import type { Message } from '../socket.ts'

/** What the watcher knows of a pane beyond its screen, until the daemon ends. */
export interface Memory {
  binding?: Binding
  /** What the hook has reported: the permissions that may be pending, and how the last turn ended. */
  toolUses: (ToolUse & { at: number })[]
  ending?: Pick<Message, 'error' | 'errorText' | 'lastReply' | 'jobs'>
  /** A turn has ended that autopilot has not heard of. */
  isTurnNew: boolean
  /** An API error that is being waited out, and how many came in a row. */
  stoppage?: { screen: string; until: number }
  stoppages: number
  /** When each skip expires, by screen and request. */
  skips: Map<string, number>
  /** The screen that the person was last told of. */
  told?: string
}

/** One look at a waiting pane, and the means to act on it. */
export interface ActorContext {
  forge: Forge
  snapshot: PaneSnapshot
  memory: Memory
  keyboard: Keyboard
  dryRun: boolean
  isAnswering: boolean
  signal: AbortSignal
}

export interface Outcome {
  /** One word for the logs. */
  outcome: string
  /** Never anything from a screen or an answer, since it is logged whether or not the audit is on. */
  detail?: string
  /** The person must look at the pane. */
  needsPerson?: boolean
  answer?: Answer
  /** Look at the pane again after this long. */
  againMs?: number
}

export function outcomeOf(typed: Typed, sent: string): Outcome {
  if (typed === 'changed') return { outcome: 'aborted-pane-changed', againMs: 1000 }
  const detail = say('watch/unsent')
  return typed === 'sent' ? { outcome: sent } : { outcome: 'unsent', detail, needsPerson: true }
}

/** Why an actor must hold off, if its cooldown or its killswitch says so. */
export async function limitReached({ forge, snapshot }: ActorContext, actor: Actor): Promise<Outcome | undefined> {
  const allowed = await allowance(forge, actor, snapshot.pane)
  if (allowed.kind === 'cooling') return { outcome: 'cooldown', againMs: allowed.ms }
  const detail = say('watch/killswitch', { actor })
  return allowed.kind === 'tripped' ? { outcome: 'killswitch', detail, needsPerson: allowed.isNew } : undefined
}

/** Submits a line of Forge's own or the user's, within an actor's limits. */
export async function submitAs(context: ActorContext, actor: Actor, text: string, sent: string): Promise<Outcome> {
  const limit = await limitReached(context, actor)
  if (limit || context.dryRun) return limit ?? { outcome: 'dry-run', answer: { action: 'text', value: text } }
  const typed = await context.keyboard.submit(context.snapshot, text)
  if (typed !== 'changed') await countKeys(context.forge, actor, context.snapshot.pane)
  return outcomeOf(typed, sent)
}
