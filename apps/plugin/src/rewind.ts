import type { EngineInterface, SessionLoadInput } from 'claude-code'
import { report } from './report.ts'

let lastQuestioned: string | undefined

/** Why the person should think again about a rewind. One that they choose a second time goes ahead. */
export async function objectionTo($: EngineInterface, { messages }: SessionLoadInput): Promise<string | undefined> {
  const keptUpTo = messages?.at(-1)?.handle
  if (keptUpTo === undefined || keptUpTo === lastQuestioned) return undefined
  lastQuestioned = keptUpTo
  return (await report($, { kind: 'rewinding', keptUpTo })).say
}
