import { forgeLine } from '@forge/transcript'
import { readTags } from './handoff.ts'

const WAITING = '<forge-waiting/>'

/** Follows the request after a mid-turn notice, which may have come just as the agent was finishing anyway. */
export const WAITING_QUESTION =
  'Forge asked you to end your last turn, and will tell you to carry on. If instead you had finished, or need an ' +
  `answer from the user before you can go on, add ${WAITING} after the two parts.`

export function saysItWaits(reply: string): boolean {
  return /<forge-waiting\s*\/?>/.test(readTags(reply).rest)
}

export const CARRY_ON: string = forgeLine(
  'your last turn was cut short only to make room in the context. Carry on with the work from where you stopped. ' +
    'If it is finished, or you need an answer from the user, say so in one line and stop.',
)
