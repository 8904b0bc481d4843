import { linkSync, realpathSync, renameSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { copyPrivately, filesUnder, onSystemError, statOf, type Writes } from '@forge/system'

/** One folder a lineage, so that one search covers all of it. */
export function archiveFolder(home: string, lineage: string): string {
  return join(home, 'archive', encodeURIComponent(lineage))
}

// A link shares its permissions with the source, so only a copy is made private. The folder around both is.
function linkOrCopy(from: string, to: string): void {
  onSystemError(
    () => linkSync(realpathSync(from), to),
    () => copyPrivately(from, to),
  )
}

function archiveFile(from: string, to: string, writes: Writes): void {
  const source = statSync(from, { bigint: true })
  const archived = statSync(to, { bigint: true, throwIfNoEntry: false })
  if (archived?.ino === source.ino && archived.dev === source.dev) return
  const publish = writes.stage(to, (temporary) => linkOrCopy(from, temporary))
  // Sessions only grow. A source that has shrunk was replaced, and the archive is all that is left of the original.
  if (archived && archived.size > source.size) renameSync(to, `${to}.${archived.size}`)
  publish()
}

/** Keeps a session and its side files, which the runtime deletes after a while. */
export function archiveSession(
  folder: string,
  session: { id: string; path: string; sideFiles: string[] },
  writes: Writes,
): void {
  archiveFile(session.path, join(folder, `${session.id}.jsonl`), writes)
  for (const side of session.sideFiles) {
    const names = statOf(side)?.isFile() ? [''] : filesUnder(side).map(({ name }) => name)
    for (const name of names) archiveFile(join(side, name), join(folder, session.id, basename(side), name), writes)
  }
}
