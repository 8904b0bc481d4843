// Work on the archive that is left for later: pending files, and the migration from format 1, whose files are links
// to the runtime's and have no digests. Each session is done by itself, so the work can be killed and taken up again.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { orUndefined } from '@forge/messages'
import { namesIn, parseObject, removeIfEmpty, statOf, writeWhole } from '@forge/system'
import { withLineFile } from '@forge/transcript'
import { journalPath } from '../journal/append.ts'
import { ArchiveWriter } from './archive-writer.ts'
import { archivedSessions, pendingRoot } from './archived-session.ts'

const LONGEST_RECORD = 64 * 1024

function markPath(home: string): string {
  return join(home, 'migrated.json')
}

export function needsMigration(home: string): boolean {
  if (existsSync(markPath(home)) || !statOf(journalPath(home))?.isFile()) return false
  const first = withLineFile(journalPath(home), (file) => file.linesFrom(0, LONGEST_RECORD).next().value)
  return parseObject(first?.text ?? '')?.format === 1
}

export function isArchiveUnfinished(home: string): boolean {
  return namesIn(pendingRoot(home)).length > 0 || needsMigration(home)
}

/** Copies what is pending. With `everywhere`, or after an upgrade, it also gives digests to every file that has none. */
export async function finishArchive(home: string, everywhere = false): Promise<void> {
  const isMigration = needsMigration(home)
  const root = pendingRoot(home)
  for (const session of archivedSessions(home, everywhere || isMigration ? undefined : [root])) {
    // A session of a newer format is left to the Forge that wrote it.
    if (!orUndefined(() => session.read(), 'newer-format')) continue
    await ArchiveWriter.change(session, async (writer) => {
      await writer.adopt()
      await writer.takePending()
    })
  }
  removeIfEmpty(...namesIn(root).map((name) => join(root, name)), root)
  if (isMigration) writeWhole(markPath(home), '{"format":2}\n')
}
