import type { Lineages, Reload } from '@forge/history'
import { ForgeError, shortId } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { hasConversationAfter } from '../sessions/describe.ts'
import { canResume, wentOn } from '../sessions/newest.ts'

/** What an earlier reload of the same source means for this one. */
export type Succession =
  { kind: 'first' } | { kind: 'supersedes'; earlier: Reload } | { kind: 'taken'; earlier: Reload; newest: Reload }

export function successionOf(lineages: Lineages, source: Session): Succession {
  const exists = (reload: Reload): boolean => canResume(source.runtime, reload)
  const newestAfter = (id: string): Reload | undefined => lineages.newestAfter(id, exists)
  const isLiving = (reload: Reload): boolean =>
    !lineages.isSuperseded(reload) && (exists(reload) || newestAfter(reload.to.id) !== undefined)
  const earlier = lineages.from(source.id).findLast(isLiving)
  if (!earlier) return { kind: 'first' }
  const wasUsed = (): boolean => lineages.from(earlier.to.id).length > 0 || wentOn(source.runtime, earlier.to)
  if (hasConversationAfter(source, earlier.from.bytes) && !wasUsed()) return { kind: 'supersedes', earlier }
  return { kind: 'taken', earlier, newest: newestAfter(earlier.to.id) ?? earlier }
}

type Taken = Extract<Succession, { kind: 'taken' }>

export function describeSuccession({ earlier, newest }: Taken): string {
  const onward = newest === earlier ? '' : `, and that led on to ${newest.to.id}`
  return `Session ${shortId(earlier.from.id)} was already reloaded into ${earlier.to.id}${onward}`
}

export function alreadyReloaded(succession: Taken): ForgeError {
  const id = shortId(succession.earlier.from.id)
  return new ForgeError(
    'already-reloaded',
    `${describeSuccession(succession)}, so nothing was written.\n` +
      `  forge continue ${id}         go on there\n` +
      `  forge reload ${id} --force   make another successor`,
    { kind: 'refused' },
  )
}
