// A session that its runtime no longer has where it looks for it, and that the archive can put back.
import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import type { ArchivedSession, NamedFile } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { type Forge, fileNameOf } from '@forge/sessions'
import { allOrNothing, writeFailed } from '@forge/system'

export interface DeletedSession {
  runtime: Runtime
  archived: ArchivedSession
  /** The fullest copy of its file. */
  path: string
  /** The name that its file had. */
  fileName: string
  sideFiles: NamedFile[]
}

/** The latest archived version of a session, if there is any. `oldCopy` is a file that it left behind when it moved. */
export function deletedSession(
  forge: Forge,
  runtime: Runtime,
  archived: ArchivedSession,
  oldCopy?: string,
): DeletedSession | undefined {
  const { id, mainName } = archived
  const latest = new Map(archived.fullest().map((file) => [file.name, file]))
  const path = latest.get(mainName)?.path ?? oldCopy
  if (!path) return undefined
  latest.delete(mainName)
  const reload = forge.lineages().naming(id)
  const recorded = [reload?.to, reload?.from].find((session) => session?.id === id) ?? { id, place: '' }
  return {
    runtime,
    archived,
    path,
    fileName: basename(archived.read().fileName ?? fileNameOf(recorded)),
    sideFiles: [...latest.values()],
  }
}

/** Copies the files to where the runtime looks for them. The session's own comes last, so it appears with the rest. */
export function bringBack({ runtime, path, fileName, sideFiles }: DeletedSession, project: string): void {
  const copies = [...sideFiles, { name: fileName, path }].map((file) => ({
    from: file.path,
    to: runtime.pathFor(project, file.name),
  }))
  try {
    allOrNothing((writes) => {
      for (const { from, to } of copies) if (!existsSync(to)) writes.copy(from, to)
    })
  } catch (error) {
    throw writeFailed('write-failed', error, runtime.root)
  }
}
