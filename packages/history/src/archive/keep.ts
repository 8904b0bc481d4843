import { existsSync, linkSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ifAllowed, makeFolder, statOf } from '@forge/system'
import { ArchiveWriter } from './archive-writer.ts'
import type { ArchivedSession, NamedFile } from './archived-session.ts'

/** The most that a reload or a hook copies by itself. A file of this size is also compared whole. */
const MOST_AT_ONCE = 32 * 2 ** 20

export interface SessionFiles {
  runtime: string
  /** The session's own file first. */
  files: NamedFile[]
}

/** A link costs no time, and keeps the bytes if the runtime deletes its file. False where no link can be made. */
function linkAsPending({ pendingFolder }: ArchivedSession, { name, path }: NamedFile): boolean {
  const link = join(pendingFolder, name)
  const [source, linked] = [path, link].map(statOf)
  if (!source) return true
  if (linked) return linked.ino === source.ino && linked.dev === source.dev
  const isLinked = ifAllowed(() => {
    makeFolder(dirname(link))
    linkSync(realpathSync(path), link)
    return true
  })
  return isLinked === true
}

/**
 * Copies what is new in a session's files into the archive. With more than 32 MB to copy it only links them, as
 * pending, unless it `mayTakeLong`. Gives whether anything was copied.
 */
export function keepInArchive(
  session: ArchivedSession,
  { runtime, files: all }: SessionFiles,
  mayTakeLong = false,
): Promise<boolean> {
  const files = all.filter((file) => !session.isReserved(file))
  return ArchiveWriter.change(session, async (writer) => {
    writer.digests.runtime = runtime
    if (files[0] && dirname(files[0].path) !== session.folder) writer.digests.fileName = basename(files[0].path)
    const bytes = [...session.pending(), ...files].reduce(
      (sum, file) => sum + writer.newBytes(file),
      writer.unrecordedBytes(),
    )
    const isLinked = (file: NamedFile): boolean => writer.newBytes(file) === 0 || linkAsPending(session, file)
    if (!mayTakeLong && bytes > MOST_AT_ONCE && files.every(isLinked)) return false
    await writer.adopt()
    if (existsSync(session.pendingFolder)) await writer.takePending()
    let hasCopied = false
    for (const file of files)
      if (await writer.add(file, mayTakeLong ? Number.POSITIVE_INFINITY : MOST_AT_ONCE / 2)) hasCopied = true
    return hasCopied
  })
}

export function removeFromArchive(session: ArchivedSession): Promise<void> {
  return ArchiveWriter.change(session, (writer) => writer.remove())
}
