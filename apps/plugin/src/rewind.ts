import type { EngineInterface, SessionLoadInput } from 'claude-code'
import { report } from './report.ts'

let lastQuestioned: string | undefined

/** A reason to think again about a rewind, if Forge has one. The same rewind goes ahead the second time. */
export async function objectionTo($: EngineInterface, { messages }: SessionLoadInput): Promise<string | undefined> {
  const keptUpTo = messages?.at(-1)?.handle
  if (keptUpTo === undefined || keptUpTo === lastQuestioned) return undefined
  lastQuestioned = keptUpTo
  return (await report($, { kind: 'rewinding', keptUpTo })).say
}
