import type { RecordedReload } from '@forge/history'
import type { Forge } from './forge.ts'
import { ifReadable, latestSessionOf } from './latest.ts'
import { type Member, membersOf } from './members.ts'

export interface Tree {
  members: Map<string, Member>
  /** The reload that each descends from. */
  parents: Map<RecordedReload, RecordedReload | undefined>
  /** Those that lead to the current session. */
  main: Set<RecordedReload>
}

/** A session that the runtime forked is in no reload's record, but its packet names the source that it came from. */
function forkedFrom(member: Member | undefined): string {
  const file = member && { runtime: member.runtime, path: member.file() ?? '' }
  return ifReadable(file, (session) => session.origin().descent?.previous) ?? ''
}

export function treeOf(forge: Forge, reloads: RecordedReload[]): Tree {
  const members = new Map(membersOf(forge, reloads).map((member) => [member.id, member]))
  const parents: Tree['parents'] = new Map()
  // A session's latest reload so far: one in place, or else the one that made it.
  const latest = new Map(reloads.filter(({ kind }) => kind === 'reload').map((reload) => [reload.to.id, reload]))
  const latestFrom = new Map<string, RecordedReload>()
  for (const reload of reloads) {
    const { id } = reload.from
    parents.set(
      reload,
      latest.get(id) ?? (latestFrom.size > 0 ? latestFrom.get(forkedFrom(members.get(id))) : undefined),
    )
    latestFrom.set(id, reload)
    if (reload.kind === 'in-place') latest.set(id, reload)
  }
  const tip = latestSessionOf(forge, reloads)?.id
  const main = new Set<RecordedReload>()
  let reload = reloads.findLast(({ to }) => to.id === tip) ?? reloads.at(-1)
  for (; reload && !main.has(reload); reload = parents.get(reload)) main.add(reload)
  return { members, parents, main }
}
