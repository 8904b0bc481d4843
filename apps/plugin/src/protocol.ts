// What `forge mod` reads and answers. packages/core/src/autopilot/protocol.ts defines it; a plugin can import nothing
// from outside its folder.

/** Forge's own notes on an attempt, to be handed back unread. */
export type Job = unknown

export type Event =
  | { kind: 'look' | 'held' | 'compacting' }
  | { kind: 'turn-ended'; isAnswered: boolean; byPerson: boolean }
  | { kind: 'command'; goal: 'manual' | 'handoff'; retain?: string; isBusy: boolean }
  | { kind: 'calm'; job: Job; lastReply?: string }
  | { kind: 'forked'; job: Job; result: { text: string } | { failure: string; detail?: string } }
  | { kind: 'switched'; job: Job }
  | { kind: 'stayed'; job: Job; problem?: string }

export type Order =
  | { kind: 'wait'; job: Job }
  | { kind: 'fork'; job: Job; prompt: string }
  | { kind: 'switch'; job: Job; sessionId: string }
  | { kind: 'submit'; text: string }
  | { kind: 'end-turn' }

export interface Answer {
  say?: string
  gauge?: string
  order?: Order
  problem?: string
}
