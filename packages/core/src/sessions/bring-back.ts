// A session that its runtime has deleted, and that the archive can put back.
import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { ArchivedSession, type NamedFile, type Reload } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { type Forge, fileNameOf } from '@forge/sessions'
import { allOrNothing, writeFailed } from '@forge/system'

export interface DeletedSession {
  runtime: Runtime
  /** The archive's copy of its file. */
  path: string
  /** The name that its file had. */
  fileName: string
  sideFiles: NamedFile[]
}

/** The latest archived version of one of a reload's two sessions, if there is any. */
export function deletedSession(forge: Forge, reload: Reload, id: string): DeletedSession | undefined {
  const archived = new ArchivedSession(forge.home, reload.lineage, id)
  const latest = new Map(archived.fullest().map((file) => [file.name, file]))
  const { path } = latest.get(archived.mainName) ?? {}
  if (!path) return undefined
  latest.delete(archived.mainName)
  const fileName = basename(archived.read().fileName ?? fileNameOf(reload.to.id === id ? reload.to : reload.from))
  return { runtime: forge.runtimeNamed(reload.runtime), path, fileName, sideFiles: [...latest.values()] }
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
