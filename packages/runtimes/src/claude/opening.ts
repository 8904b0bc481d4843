import { type JsonObject, stringOf } from '@forge/system'
import { type Descent, type LineFile, readDescent, startsWithMark } from '@forge/transcript'
import type { StartupFacts } from '../file-session.ts'
import { markOf, openingRecords } from '../records.ts'
import type { Origin } from '../runtime.ts'
import { ownMark } from './in-place.ts'
import { hookTextsOf } from './prompt.ts'
import { attachmentType, isMessage, isReply, textsOf } from './record.ts'
import { usageOf } from './usage.ts'

/** The median of public sessions. */
export const USUAL_STARTUP = 31_000

const SYSTEM_ANNOUNCEMENTS = [
  'environment',
  'deferred_tools_delta',
  'agent_listing_delta',
  'mcp_instructions_delta',
  'skill_listing',
  'date',
]

export function readOrigin(file: LineFile): Origin {
  // A packet is the first message of a reloaded session, and a hook's words before that in one that was started anew.
  let descent: Descent | undefined
  for (const record of openingRecords(file)) {
    const texts = ownMark(record).kind === 'packet' ? textsOf(record) : hookTextsOf(record).filter(startsWithMark)
    descent ??= readDescent(texts.join('\n'))
    if (!isMessage(record)) continue
    return { cwd: stringOf(record.cwd), descent, compactionSummary: stringOf(markOf(record).compactionSummary) }
  }
  return { cwd: undefined, descent }
}

/** What the client announced before the first reply, in the messages that it would send after the red lines. */
export function readAnnouncements(file: LineFile): JsonObject[] {
  const found: JsonObject[] = []
  for (const record of openingRecords(file)) {
    if (isReply(record)) break
    if (SYSTEM_ANNOUNCEMENTS.includes(attachmentType(record) ?? '')) found.push(record)
  }
  return found
}

export function startupFactsIn(record: JsonObject): StartupFacts {
  if (isReply(record)) return { inputTokens: usageOf(record)?.before ?? 0 }
  return { typed: record.type === 'user' ? textsOf(record).join('\n') : undefined }
}
