// What passes between the mod and Forge. The mod reports events and carries out orders, and decides nothing. It may be
// of another version than the commands, so fields are only ever added, and apps/plugin/src/protocol.ts follows this.
import * as z from 'zod/mini'

/** One attempt, which the mod hands back with each result. Forge so keeps nothing that a killed client would strand. */
const Job = z.object({
  /**
   * `auto` and `manual` end in a switch, and `handoff` and `compaction` in a stored handoff. `carry-on` only sets an
   * interrupted agent to work again.
   */
  goal: z.enum(['auto', 'manual', 'handoff', 'compaction', 'carry-on']),
  retain: z.optional(z.string()),
  /** The request that is out. */
  asking: z.optional(
    z.object({
      requests: z.number(),
      attempt: z.object({ note: z.optional(z.string()), summary: z.optional(z.string()) }),
      anchor: z.optional(z.string()),
    }),
  ),
  /** The name of the handoff that it has fetched. */
  handoff: z.optional(z.string()),
  successor: z.optional(z.string()),
  /** Where the agent's shell was before the switch. */
  shellFolder: z.optional(z.string()),
  /** For the person to read after the switch. */
  warnings: z.optional(z.array(z.string())),
})
export type Job = z.infer<typeof Job>

const ForkResult = z.union([
  z.object({ text: z.string() }),
  /** `failure` is the runtime's word, such as `api-error` or `nothing-to-fork`. */
  z.object({ failure: z.string(), detail: z.optional(z.string()) }),
])
export type ForkResult = z.infer<typeof ForkResult>

const Event = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('look') }),
  z.object({ kind: z.literal('turn-ended'), isAnswered: z.boolean(), byPerson: z.boolean() }),
  /** Another hook, or a goal, is about to keep a turn going that the agent has ended. */
  z.object({ kind: z.literal('held') }),
  z.object({ kind: z.literal('compacting') }),
  z.object({
    kind: z.literal('command'),
    goal: z.enum(['manual', 'handoff']),
    retain: z.optional(z.string()),
    isBusy: z.optional(z.boolean()),
  }),
  /** No turn or subagent is running, and nobody is typing. */
  z.object({ kind: z.literal('calm'), job: Job, lastReply: z.optional(z.string()) }),
  z.object({ kind: z.literal('forked'), job: Job, result: ForkResult }),
  z.object({ kind: z.literal('switched'), job: Job }),
  /** With no `problem`, the mod held back because the calm had ended. */
  z.object({ kind: z.literal('stayed'), job: Job, problem: z.optional(z.string()) }),
])
export type Event = z.infer<typeof Event>
export type EventOf<Kind> = Extract<Event, { kind: Kind }>

export const Report = z.object({
  runtime: z.string(),
  session: z.object({ id: z.string(), path: z.string() }),
  project: z.string(),
  /** Where the agent's shell is, if that is not the project's folder. */
  shellFolder: z.optional(z.string()),
  /** The runtime records a rewind only with the next prompt. Until then the file holds turns that were taken back. */
  isRewound: z.optional(z.boolean()),
  client: z.object({ processId: z.number(), window: z.optional(z.number()), compactsAt: z.optional(z.number()) }),
  /** The runtime's own count, which runs ahead of the file. */
  contextTokens: z.optional(z.number()),
  jobs: z.array(z.object({ schedule: z.string(), recurring: z.boolean(), prompt: z.string() })),
  event: Event,
})
export type Report = z.infer<typeof Report>

export type Order =
  | { kind: 'wait'; job: Job }
  | { kind: 'fork'; job: Job; prompt: string }
  | { kind: 'switch'; job: Job; sessionId: string }
  | { kind: 'submit'; text: string }
  | { kind: 'end-turn' }

export interface Outcome {
  /** One line for the person. */
  say?: string
  order?: Order
}

/** `problem`: Forge can do nothing here, so the mod leaves the turn's end to the hook. */
export type Answer = (Outcome & { gauge?: string }) | { problem: string }
