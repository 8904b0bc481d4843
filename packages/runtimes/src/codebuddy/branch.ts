import { type JsonObject, stringOf } from '@forge/system'
import { SEARCH_LIMIT } from '@forge/transcript'
import type { DamageLog } from '../damage.ts'
import type { Placed } from '../flat/item.ts'
import { providerData } from './record.ts'

function parentOf(record: JsonObject): string | undefined {
  return stringOf(record.parentId) ?? stringOf(record.logicalParentId)
}

/** Titles, snapshots and their like have ids too, but stand outside the chain. */
function isLink(record: JsonObject): boolean {
  const isItem =
    record.type === 'message' || `${record.type}`.startsWith('function_call') || record.type === 'reasoning'
  return typeof record.id === 'string' && (isItem || parentOf(record) !== undefined)
}

/** What `/clear` leaves in a file that goes on. */
function isSeparator(record: JsonObject): boolean {
  return (
    record.role === 'system' &&
    (providerData(record).isSessionSeparator === true || /^(session-separator|clear)-/.test(`${record.id}`))
  )
}

/**
 * The branch that the engine would resume, newest first and through compactions. A parent is only ever looked for
 * further back, so there can be no cycle. Neighbours with one id, such as a message and its calls, count as one link.
 */
export function* branchFromEnd(recordsFromEnd: Iterator<Placed, void>, damage: DamageLog): Generator<Placed, void> {
  /** Read and not yet taken, the oldest first. */
  const returned: Placed[] = []
  const nextLink = (): Placed | undefined => {
    if (returned.length > 0) return returned.pop()
    for (let next = recordsFromEnd.next(); !next.done; next = recordsFromEnd.next())
      if (isLink(next.value.record)) return next.value
    return undefined
  }
  const parentLink = (child: Placed, nearest: Placed): Placed => {
    const passed: Placed[] = []
    for (let link: Placed | undefined = nearest; link; link = nextLink()) {
      if (link.record.id === parentOf(child.record)) return link
      passed.push(link)
      if (child.offset - link.offset > SEARCH_LIMIT) break
    }
    damage.note('missing-parent', child.offset)
    for (const link of passed.slice(1).reverse()) returned.push(link)
    return nearest
  }

  for (let link = nextLink(); link && !isSeparator(link.record); ) {
    yield link
    const nearest = nextLink()
    if (!nearest || nearest.record.id === link.record.id) link = nearest
    else link = parentOf(link.record) === undefined ? undefined : parentLink(link, nearest)
  }
}
