import { ArchivedSession, keepInArchive, markIndexDue, type NamedFile } from '@forge/history'
import type { Session, SideFile } from '@forge/runtimes'
import type { Forge } from './forge.ts'

/** A search indexes a smaller session by itself, in less time than a process takes to start. */
const WORTH_INDEXING = 2 ** 20

/** A session's own file and then its side files, by their names in the archive. */
export function filesOf(session: Session, more: SideFile[] = []): NamedFile[] {
  const sides = [...session.sideFiles(), ...more].map(({ name, path }) => ({ name: `${session.id}/${name}`, path }))
  return [{ name: `${session.id}.jsonl`, path: session.path }, ...sides]
}

/** Copies what is new in a session and its side files into the archive, as `keepInArchive` describes. */
export async function archiveSession(
  forge: Forge,
  session: Session,
  lineage: string,
  mayTakeLong = false,
): Promise<boolean> {
  const archived = new ArchivedSession(forge.home, lineage, session.id)
  const files = { runtime: session.runtime.name, files: filesOf(session, session.subagentFiles?.()) }
  const hasCopied = await keepInArchive(archived, files, mayTakeLong)
  if (session.size >= WORTH_INDEXING && (hasCopied || archived.pending().length > 0)) markIndexDue(forge.home, lineage)
  return hasCopied
}
