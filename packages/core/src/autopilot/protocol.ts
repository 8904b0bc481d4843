// What passes between the mod and Forge. The mod reports events and carries out orders, and decides nothing. It may be
// of another version than the commands, so fields are only ever added, and apps/plugin/src/protocol.ts follows this.
import * as z from 'zod/mini'
import type { Swap } from '../reload/in-place.ts'

const SessionRef = z.object({ id: z.string(), path: z.string() })

/** Names the session that an order was for, which the client may have left by the time that it reports the result. */
const OrderTag = z.object({ session: z.optional(SessionRef) })
type OrderTag = z.infer<typeof OrderTag>

const Reply = z.union([
  z.object({ text: z.string() }),
  /** `failure` is the runtime's word, such as `api-error` or `nothing-to-fork`. */
  z.object({ failure: z.string(), detail: z.optional(z.string()) }),
])
export type Reply = z.infer<typeof Reply>

const Context = z.object({
  messages: z.array(z.object({ handle: z.string(), isThinking: z.optional(z.boolean()) })),
  keptFrom: z.optional(z.string()),
})

const Event = z.discriminatedUnion('kind', [
  /** `hasSent`: the text of a `submit` order has just been sent. */
  z.object({ kind: z.literal('look'), hasSent: z.optional(z.boolean()) }),
  /** `hasFailed`: an API error has ended the turn. */
  z.object({
    kind: z.literal('turn-ended'),
    isAnswered: z.boolean(),
    byPerson: z.boolean(),
    hasFailed: z.optional(z.boolean()),
  }),
  /** Another hook, or a goal, is about to keep a turn going that the agent has ended. */
  z.object({ kind: z.literal('held') }),
  /** `words` are those after `/compact`. */
  z.object({ kind: z.literal('compacting'), isManual: z.optional(z.boolean()), words: z.optional(z.string()) }),
  /** The person has chosen a rewind, which keeps the messages up to this one. Anything that Forge says stops it. */
  z.object({ kind: z.literal('rewinding'), keptUpTo: z.string() }),
  /** `retain` is all that follows the command: a retain, words for the handoff, or both. */
  z.object({
    kind: z.literal('command'),
    goal: z.enum(['manual', 'handoff']),
    retain: z.optional(z.string()),
    isBusy: z.optional(z.boolean()),
  }),
  /** No turn or subagent is running, and nobody is typing. */
  z.object({ kind: z.literal('calm'), job: OrderTag, lastReply: z.optional(z.string()) }),
  /** The answer to a request for a handoff. During a compaction it comes with the client's messages. */
  z.object({ kind: z.literal('forked'), job: OrderTag, result: Reply, context: z.optional(Context) }),
  z.object({ kind: z.literal('swapped'), job: OrderTag }),
  z.object({ kind: z.literal('switched'), job: OrderTag }),
  /** With no `problem`, the mod held back because the pause had ended. */
  z.object({ kind: z.literal('stayed'), job: OrderTag, problem: z.optional(z.string()) }),
  /** The mod or the daemon has given up waiting, as when the person presses Escape or moves to another session. */
  z.object({ kind: z.literal('left'), job: OrderTag }),
])
export type Event = z.infer<typeof Event>
export type EventOf<Kind> = Extract<Event, { kind: Kind }>

export const Report = z.object({
  runtime: z.string(),
  session: SessionRef,
  project: z.string(),
  /** Where the agent's shell is, if that is not the project's folder. */
  shellFolder: z.optional(z.string()),
  /** The runtime records a rewind only with the next prompt. Until then the file holds turns that were taken back. */
  isRewound: z.optional(z.boolean()),
  /** There is no terminal, so the mod hears only of compactions. */
  isHeadless: z.optional(z.boolean()),
  /** The daemon reports with none. */
  client: z.optional(
    z.object({
      processId: z.number(),
      window: z.optional(z.number()),
      compactsAt: z.optional(z.number()),
      model: z.optional(z.string()),
      canReloadInPlace: z.optional(z.boolean()),
    }),
  ),
  /** The runtime's own count, which runs ahead of the file. */
  contextTokens: z.optional(z.number()),
  jobs: z.array(z.object({ schedule: z.string(), recurring: z.boolean(), prompt: z.string() })),
  event: Event,
})
export type Report = z.infer<typeof Report>

export type Order =
  | { kind: 'wait'; job: OrderTag }
  | { kind: 'fork'; job: OrderTag; prompt: string }
  | { kind: 'compact'; job: OrderTag }
  /** Let the compaction go ahead with `prompt` as its instructions, and with the red lines as its last words. */
  | { kind: 'summarise'; job: OrderTag; prompt: string; redLines: string | undefined }
  | ({ kind: 'swap'; job: OrderTag } & Swap)
  | { kind: 'switch'; job: OrderTag; sessionId: string }
  | { kind: 'submit'; text: string }
  | { kind: 'end-turn' }

export interface Instructions {
  /** One line for the person. */
  say?: string
  order?: Order
  gauge?: string
  /** The same with `{tokens}` in place of the context's size, which the mod keeps up to date during a turn. */
  gaugeTemplate?: string
  /** The context size from which the hook must run after a tool call, or null if it never need. */
  toolHookFrom?: number | null
  /** Compactions are reloads in place, so a summary that the client computes ahead of time would be wasted. */
  reloadsInPlace?: boolean
  /** The window that the client must be told, since it takes the model for a larger one. Null leaves it its own. */
  window?: number | null
}

/** `problem`: Forge can do nothing here, so the mod leaves the turn's end to the hook. */
export type Answer = Instructions | { problem: string }
