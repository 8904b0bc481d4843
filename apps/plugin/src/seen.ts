/** What the mod has seen of the client. It outlives a switch, since the process does. */
export interface Seen {
  /** A terminal, the only place where a mod may switch sessions. */
  canSwitch: boolean
  /** The forge command answered last time. Otherwise the hook must not stand down. */
  isHeard: boolean
  gauge: string | undefined
  isTurnRunning: boolean
  /** Counts turns and rewinds. */
  changes: number
  isRewound: boolean
  /** A job is being carried through. */
  isBusy: boolean
  /** The person has sent a prompt since the last turn ended. */
  byPerson: boolean
  /** Of the session that is open. */
  lastReply: string | undefined
  jobs: readonly { schedule: string; recurring: boolean; prompt: string }[]
}

export const seen: Seen = {
  canSwitch: false,
  isHeard: false,
  gauge: undefined,
  isTurnRunning: false,
  changes: 0,
  isRewound: false,
  isBusy: false,
  byPerson: false,
  lastReply: undefined,
  jobs: [],
}
