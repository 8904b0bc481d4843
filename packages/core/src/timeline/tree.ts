import type { Chronicled } from '../chronicle.ts'
import type { Forge } from '../forge.ts'
import { fileOf, type Member, membersOf } from '../recall/sources.ts'
import { ifReadable, tipOf } from './living.ts'

export interface Tree {
  members: Map<string, Member>
  /** The reload that each descends from. */
  parents: Map<Chronicled, Chronicled | undefined>
  /** Those that lead to the living session. */
  main: Set<Chronicled>
}

/** A session that the runtime forked is in no reload's record, but its packet names the source that it came from. */
function parentFinder(reloads: Chronicled[]): (id: string, member: Member | undefined) => Chronicled | undefined {
  const into = new Map(reloads.map((reload) => [reload.to.id, reload]))
  return (id, member) => {
    const file = !into.has(id) && member ? { runtime: member.runtime, path: fileOf(member) ?? '' } : undefined
    const previous = ifReadable(file, (session) => session.origin().descent?.previous)
    return into.get(id) ?? reloads.findLast(({ from }) => from.id === previous)
  }
}

export function treeOf(forge: Forge, reloads: Chronicled[]): Tree {
  const members = new Map(membersOf(forge, reloads).map((member) => [member.id, member]))
  const parentOf = parentFinder(reloads)
  const parents = new Map(reloads.map((reload) => [reload, parentOf(reload.from.id, members.get(reload.from.id))]))
  const tip = tipOf(forge, reloads)?.path
  const main = new Set<Chronicled>()
  let reload = reloads.find(({ to }) => to.path === tip) ?? reloads.at(-1)
  for (; reload && !main.has(reload); reload = parents.get(reload)) main.add(reload)
  return { members, parents, main }
}
