import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { archiveFolder, type SessionRecord } from '@forge/history'
import type { HookEvent, Runtime } from '@forge/runtimes'
import { withConversation } from '@forge/sessions'
import { statOf } from '@forge/system'

const EVERY_BYTES = 256 * 1024
const EVERY_MS = 10 * 60_000

/** Whether a session may be in a lineage, as far as can be told without the journal. */
export function mayBeInLineage(
  home: string,
  runtime: Runtime,
  { sessionId, path }: HookEvent,
  record: SessionRecord,
): boolean {
  return (
    record.reloads !== undefined ||
    record.delivery !== undefined ||
    existsSync(join(archiveFolder(home, sessionId), `${sessionId}.jsonl`)) ||
    withConversation({ runtime, path }, (session) => session.origin().descent) !== undefined
  )
}

/** A lineage's session is archived when it ends, and after a turn once it has grown by 256 kB or ten minutes have passed. */
export function isArchiveDue(home: string, runtime: Runtime, event: HookEvent, record: SessionRecord): boolean {
  const size = statOf(event.path)?.size
  if (size === undefined) return false
  if (!record.archived) return mayBeInLineage(home, runtime, event, record)
  const grownBy = Math.abs(size - record.archived.bytes)
  return (
    event.kind === 'end' ||
    grownBy >= EVERY_BYTES ||
    (grownBy > 0 && Math.abs(Date.now() - record.archived.atMs) >= EVERY_MS)
  )
}
