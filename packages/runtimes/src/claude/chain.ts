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
    // A boundary may name a parent that the client held in memory and never wrote.
    const isCompaction = isBoundary(child.record)
    const isRoot = child.parentId === undefined && !isCompaction
    seen.add(child)
    yield child
    if (isRoot) return
    const parent = index.parentOf(child)
    link = parent && !seen.has(parent) ? parent : bridge(child)
    if (parent && seen.has(parent)) damage?.note('parent-cycle', child.offset)
    // With nothing earlier in the file, a missing parent is only where an earlier cut began.
    else if (!parent && link && !isCompaction) damage?.note('missing-parent', child.offset)
  }
}
