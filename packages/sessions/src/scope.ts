import { ArchivedSession, sessionsInLineage } from '@forge/history'
import { orUndefined } from '@forge/messages'
import { lineageOf } from './describe.ts'
import { findLineage, locateSession } from './find.ts'
import type { Forge } from './forge.ts'
import { Member, membersOf } from './members.ts'
import { withSession } from './scan.ts'

export interface Scope {
  lineage: string
  /** Oldest first. */
  members: Member[]
}

/** An archived session as a member. Undefined if its runtime is not known, as for one of format 1 that is in no record. */
export function memberOf(forge: Forge, archived: ArchivedSession): Member | undefined {
  const name = archived.read().runtime ?? forge.lineages().naming(archived.id)?.runtime
  const runtime = name && forge.runtimeNames().includes(name) ? forge.runtimeNamed(name) : undefined
  return runtime && new Member(forge, archived, runtime, () => forge.search(runtime, archived.id))
}

/** A lineage's sessions. Those that the runtime forked are in no reload, and are known from the archive alone. */
export function lineageMembers(forge: Forge, lineage: string): Member[] {
  const members = membersOf(forge, forge.lineages().reloadsOf(lineage))
  const ids = new Set(members.map(({ id }) => id))
  const forks = sessionsInLineage(forge.home, lineage).filter(({ id }) => !ids.has(id))
  return [...members, ...forks.flatMap((archived) => memberOf(forge, archived) ?? [])]
}

/** The named session itself, which may be in no reload yet, or lie elsewhere than it did. */
function subjectOf(forge: Forge, name: string | undefined): Member | undefined {
  const file = orUndefined(() => locateSession(forge, name), 'session-not-found', 'no-session')
  if (!file) return undefined
  const archived = withSession(
    file,
    (session) => new ArchivedSession(forge.home, lineageOf(forge, session), session.id),
  )
  return new Member(forge, archived, file.runtime, () => file.path)
}

/** The lineage of a session, with all its sessions. */
export async function scopeOf(forge: Forge, session: string | undefined): Promise<Scope> {
  const subject = subjectOf(forge, session)
  const lineage = forge.lineages().rootOf(subject?.archived.lineage ?? (await findLineage(forge, session)).lineage)
  const members = new Map(lineageMembers(forge, lineage).map((member) => [member.id, member]))
  if (subject) members.set(subject.id, subject)
  return { lineage, members: [...members.values()] }
}
