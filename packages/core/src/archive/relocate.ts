import { existsSync } from 'node:fs'
import type { ProcessContext } from '@forge/config'
import { forgeError, type Warning } from '@forge/messages'
import { Forge } from '@forge/sessions'
import { realPath, resolvePath, writeFailed } from '@forge/system'
import { below, folderMap } from './folder-map.ts'
import { carryProjectState, movesOf, projectsOf, recordMoves } from './moves.ts'
import { type Placement, place, placementsOf, treeAt } from './place-sessions.ts'

export interface RelocateRequest extends ProcessContext {
  /** Where the project lay, or a folder above it that has moved. */
  from: string
  /** Where that lies now. The current folder by default. */
  to?: string
}

export interface RelocateReport {
  /** The new folder. */
  path: string
  /** How many sessions belong there from now on, and how many files were copied for their runtimes to find them. */
  sessions: number
  files: number
  warnings: Warning[]
}

/** Records that a project has moved, and copies its sessions to where their runtimes look for them now. */
export async function relocate(request: RelocateRequest): Promise<RelocateReport> {
  const forge = new Forge(request)
  const path = realPath(resolvePath(request.to ?? '.', forge))
  const map = folderMap(forge, [{ from: request.from, to: path }])
  const trees = forge.runtimes.map((runtime) => treeAt(runtime, runtime.root))
  const moves = movesOf(projectsOf(forge, trees), map)
  const toCopy = (): Placement[] =>
    trees
      .flatMap((tree) => placementsOf(forge, tree))
      .filter(({ from, to, project }) => project && from !== to && below(path, project))
  // A second run finishes what a killed one has left.
  if (moves.length === 0 && toCopy().every(({ to }) => existsSync(to)))
    throw forgeError('no-session/relocate', { folder: request.from })
  try {
    await carryProjectState(forge, forge.home, map)
    await recordMoves(forge, moves)
    const { added } = await place(forge, toCopy())
    return { path, sessions: moves.length, files: added, warnings: forge.warnings }
  } catch (error) {
    throw writeFailed('write-failed/midway', error, forge.home)
  }
}
