import { readTags } from './handoff.ts'

export const MOST_REQUESTS = 2

/** The parts that the agent has given so far. */
export interface Attempt {
  note?: string
  summary?: string
}

export type Review =
  /** `overrun` is the length of a summary that stayed over its budget. It is stored whole all the same. */
  | { kind: 'accept'; handoff: { note: string; summary: string }; overrun: number | undefined }
  | { kind: 'again'; attempt: Attempt; problem: string }
  | { kind: 'fail'; problem: string }

/** Judges the reply to the `requests`th request. A part given earlier need not be given again. */
export function review(reply: string, earlier: Attempt, requests: number, summaryBudget: number): Review {
  const { note = earlier.note, summary = earlier.summary } = readTags(reply)
  const length = [...(summary ?? '')].length
  const isLast = requests >= MOST_REQUESTS
  if (note && summary && (length <= summaryBudget || isLast)) {
    return { kind: 'accept', handoff: { note, summary }, overrun: length > summaryBudget ? length : undefined }
  }
  const missing = [note ? [] : '<forge-note>', summary ? [] : '<forge-summary>'].flat()
  const problem =
    missing.length > 0
      ? `The reply had no complete ${missing.join(' and no ')}.`
      : `The summary had ${length} characters, over the limit of ${summaryBudget}.`
  return isLast ? { kind: 'fail', problem } : { kind: 'again', attempt: { note, summary }, problem }
}
