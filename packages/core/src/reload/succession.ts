import { existsSync } from 'node:fs'
import type { Lineages, Reload } from '@forge/history'
import type { Session } from '@forge/runtimes'
import { ForgeError } from '@forge/transcript'
import { hasConversationAfter, shortId } from '../sessions/describe.ts'
import { withSession } from '../sessions/scan.ts'

/** What an earlier reload of the same source means for this one. */
export type Succession =
  { kind: 'first' } | { kind: 'supersedes'; earlier: Reload } | { kind: 'taken'; earlier: Reload; newest: Reload }

function wasUsed(lineages: Lineages, source: Session, { to }: Reload): boolean {
  if (lineages.from(to.id).length > 0) return true
  return withSession({ runtime: source.runtime, path: to.path }, (session) => hasConversationAfter(session, to.bytes))
}

export function successionOf(lineages: Lineages, source: Session): Succession {
  const exists = ({ to }: Reload): boolean => existsSync(to.path)
  const newest = lineages.newestAfter(source.id, exists)
  const living = lineages
    .from(source.id)
    .filter(
      (reload) => !lineages.isSuperseded(reload) && (exists(reload) || lineages.newestAfter(reload.to.id, exists)),
    )
  const earlier = living.at(-1)
  if (!earlier || !newest) return { kind: 'first' }
  const isStale = hasConversationAfter(source, earlier.from.bytes) && !wasUsed(lineages, source, earlier)
  return isStale ? { kind: 'supersedes', earlier } : { kind: 'taken', earlier, newest }
}

export function alreadyReloaded({ earlier, newest }: Extract<Succession, { kind: 'taken' }>): ForgeError {
  const id = shortId(earlier.from.id)
  const onward = newest === earlier ? '' : `, and that led on to ${newest.to.id}`
  return new ForgeError(
    'already-reloaded',
    `Session ${id} was already reloaded into ${earlier.to.id}${onward}, so nothing was written.\n` +
      `  forge continue ${id}         go on there\n` +
      `  forge reload ${id} --force   make another successor`,
    { kind: 'refused' },
  )
}
