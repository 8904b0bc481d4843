import {
  addWaiting,
  appendToJournal,
  type Feature,
  isFor,
  type Move,
  readToggles,
  setToggle,
  waitingAnywhere,
  waitingIn,
} from '@forge/history'
import { orUndefined } from '@forge/messages'
import { type Forge, projectOf, withSession } from '@forge/sessions'
import type { FolderMap } from './folder-map.ts'
import type { SessionTree } from './place-sessions.ts'

const FEATURES: Feature[] = ['autopilot', 'answering']

/** The project of each session in these trees or in the journal. A lineage's sessions come last, in their order. */
export function projectsOf(forge: Forge, trees: SessionTree[]): Map<string, string> {
  const projects = new Map<string, string>()
  for (const { runtime, sessions } of trees) {
    for (const { id, path } of sessions) {
      const project = orUndefined(() => withSession({ runtime, path }, (session) => projectOf(forge, session)))
      if (project) projects.set(id, project)
    }
  }
  const lineages = forge.lineages()
  for (const { from, to, cwd } of lineages.journal.reloads()) {
    for (const { id } of [from, to]) {
      const project = lineages.movedTo(id) ?? projects.get(id) ?? cwd
      projects.delete(id)
      if (project) projects.set(id, project)
    }
  }
  return projects
}

export function movesOf(projects: Map<string, string>, map: FolderMap): Move[] {
  const at = new Date().toISOString()
  return [...projects].flatMap(([session, project]) => {
    const cwd = map(project)
    return cwd && cwd !== project ? { kind: 'move', at, session, cwd } : []
  })
}

export async function recordMoves(forge: Forge, moves: Move[]): Promise<void> {
  if (moves.length > 0) await appendToJournal(forge.home, moves)
  forge.freshLineages()
}

/** Gives each project the toggles and waiting handoffs that it has in `home`, under its new folder, unless it has its own. */
export async function carryProjectState(forge: Forge, home: string, map: FolderMap): Promise<void> {
  for (const feature of FEATURES) {
    // A toggle for all projects replaces every project's own, so it is taken only where there are none.
    for (const toggle of readToggles(home, feature)) {
      const project = toggle.project && (map(toggle.project) ?? toggle.project)
      const isDecided = readToggles(forge.home, feature).some((own) => project === null || isFor(own.project, project))
      if (!isDecided) await setToggle(forge.home, feature, { ...toggle, project })
    }
  }
  for (const waiting of waitingAnywhere(home)) {
    const project = map(waiting.project) ?? waiting.project
    if (waitingIn(forge.home, project).every(({ sessionId }) => sessionId !== waiting.sessionId))
      addWaiting(forge.home, { ...waiting, project, processId: undefined })
  }
}
