import type { DamageLog } from '../damage.ts'
import type { Link, LinkIndex } from './link-index.ts'
import { isBoundary, isMessage } from './record.ts'

/**
 * Walks from `leaf` to the root, through compactions. Where a parent is missing or leads in a circle, the walk goes on
 * at the nearest earlier message, and the break is noted in `damage`.
 */
export function* ancestorsOf(leaf: Link, index: LinkIndex, damage?: DamageLog): Generator<Link, void> {
  const seen = new Set<Link>()
  const bridge = (from: Link): Link | undefined => {
    for (const link of index.before(from)) {
      if (!seen.has(link) && (isMessage(link.record) || isBoundary(link.record))) return link
    }
    return undefined
  }

  for (let link: Link | undefined = leaf; link; ) {
    const child: Link = link
    const isRoot = child.parentId === undefined && !isBoundary(child.record)
    seen.add(child)
    yield child
    if (isRoot) return
    const parent = child.parentId === undefined ? undefined : index.find(child.parentId, child.offset)
    link = parent && !seen.has(parent) ? parent : bridge(child)
    if (parent && seen.has(parent)) damage?.note('parent-cycle', child.offset)
    // With nothing earlier in the file, a missing parent is only where an earlier cut began.
    else if (!parent && link) damage?.note('missing-parent', child.offset)
  }
}
