import type { RecordedReload } from '@forge/history'
import type { Forge } from './forge.ts'
import { ifReadable, latestSessionOf } from './latest.ts'
import { fileOf, type Member, membersOf } from './members.ts'

export interface Tree {
  members: Map<string, Member>
  /** The reload that each descends from. */
  parents: Map<RecordedReload, RecordedReload | undefined>
  /** Those that lead to the current session. */
  main: Set<RecordedReload>
}

/** A session that the runtime forked is in no reload's record, but its packet names the source that it came from. */
function forkedFrom(earlier: RecordedReload[], member: Member | undefined): RecordedReload | undefined {
  const file = member && { runtime: member.runtime, path: fileOf(member) ?? '' }
  const previous = ifReadable(file, (session) => session.origin().descent?.previous)
  return earlier.findLast(({ from }) => from.id === previous)
}

export function treeOf(forge: Forge, reloads: RecordedReload[]): Tree {
  const members = new Map(membersOf(forge, reloads).map((member) => [member.id, member]))
  const parents: Tree['parents'] = new Map()
  // A session's latest reload so far: one in place, or else the one that made it.
  const latest = new Map(reloads.filter(({ kind }) => kind === 'reload').map((reload) => [reload.to.id, reload]))
  for (const [index, reload] of reloads.entries()) {
    const { id } = reload.from
    parents.set(reload, latest.get(id) ?? forkedFrom(reloads.slice(0, index), members.get(id)))
    if (reload.kind === 'in-place') latest.set(id, reload)
  }
  const tip = latestSessionOf(forge, reloads)?.path
  const main = new Set<RecordedReload>()
  let reload = reloads.findLast(({ to }) => to.path === tip) ?? reloads.at(-1)
  for (; reload && !main.has(reload); reload = parents.get(reload)) main.add(reload)
  return { members, parents, main }
}
