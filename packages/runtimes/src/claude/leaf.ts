import { parseObject, stringOf } from '@forge/system'
import type { LineFile } from '@forge/transcript'
import { ancestorsOf } from './chain.ts'
import type { Link, LinkIndex } from './link-index.ts'
import { answersOf, isMessage, isReply, isSendable, replyId } from './record.ts'

/** The client notes the newest row every few rows. A note further back than this is out of date. */
const POINTER_REACH = 1024 * 1024
/** How many rows before its parent a row may have been written. */
const DISORDER = 16
const NO_POINTER = /^[0-]+$/

interface Pointer {
  target: Link
  offset: number
  /** The conversation stops at the target, whatever hangs from it. */
  explicit: boolean
}

function lastPointer(file: LineFile, index: LinkIndex): Pointer | undefined {
  let pointer: Pointer | undefined
  file.search({ 'last-prompt"': POINTER_REACH }, ({ text, offset }) => {
    const record = parseObject(text)
    const id = record?.type === 'last-prompt' ? stringOf(record.leafUuid) : undefined
    const target = id === undefined || NO_POINTER.test(id) ? undefined : index.find(id, offset)
    pointer = target && { target, offset, explicit: record?.explicit === true }
    return id !== undefined
  })
  return pointer
}

/** The prompt or reply that `link` belongs to. A pointer may name a parallel result, which has no descendants. */
function anchorOf(link: Link, index: LinkIndex): Link {
  for (const ancestor of ancestorsOf(link, index)) {
    if (isMessage(ancestor.record) && (isReply(ancestor.record) || answersOf(ancestor.record).length === 0))
      return ancestor
  }
  return link
}

/** The last message written on any branch that grows from `anchor`. */
function newestBelow(anchor: Link, index: LinkIndex): Link {
  const reply = isReply(anchor.record) ? replyId(anchor.record) : undefined
  const elsewhere = new Set<Link>()
  for (const candidate of index.before()) {
    if (candidate === anchor) break
    if (!isMessage(candidate.record)) continue
    for (const link of ancestorsOf(candidate, index)) {
      if (link === anchor || (reply !== undefined && replyId(link.record) === reply)) return candidate
      if (elsewhere.has(link) || link.rank > anchor.rank + DISORDER) break
      elsewhere.add(link)
    }
  }
  return anchor
}

/** Follows what hangs from the last message, such as attachments, but no late progress row. */
function lastSendableBelow(start: Link, index: LinkIndex): Link {
  const family = new Set([start])
  let last = start
  for (const link of family) {
    const children = index.childrenOf(link).filter((child) => child.rank <= start.rank + DISORDER)
    // A row that is its own descendant lies on a cycle, and file order is all there is to go by.
    if (children.includes(start)) return start
    for (const child of children.reverse()) family.add(child)
    if (isSendable(link.record)) last = link
  }
  return last
}

/** The last row of the branch that Claude Code would resume, or undefined when there is no message. */
export function findLeaf(file: LineFile, index: LinkIndex): Link | undefined {
  let newest: Link | undefined
  for (newest of index.before()) if (isMessage(newest.record)) break
  if (!newest || !isMessage(newest.record)) return undefined

  const pointer = lastPointer(file, index)
  if (pointer?.explicit && pointer.offset > newest.offset) return pointer.target
  return lastSendableBelow(pointer ? newestBelow(anchorOf(pointer.target, index), index) : newest, index)
}
