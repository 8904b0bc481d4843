import { type LineFile, parseObject, stringOf } from '@forge/transcript'
import { ancestorsOf } from './chain.ts'
import type { Link, LinkIndex } from './link-index.ts'
import { answersOf, isMessage, isReply, isSendable, replyId } from './record.ts'

/** The client writes its pointer every few rows. One further back than this has been overtaken. */
const POINTER_REACH = 1024 * 1024
const NO_POINTER = /^[0-]+$/

interface Pointer {
  target: Link
  offset: number
  /** The conversation stops at the target, whatever hangs from it. */
  explicit: boolean
}

function lastPointer(file: LineFile, index: LinkIndex): Pointer | undefined {
  for (const { text, offset } of file.findFromEnd(/"type":\s*"last-prompt"/, POINTER_REACH)) {
    const record = parseObject(text)
    const id = record?.type === 'last-prompt' ? stringOf(record.leafUuid) : undefined
    if (id === undefined) continue
    const target = NO_POINTER.test(id) ? undefined : index.find(id, offset)
    return target && { target, offset, explicit: record?.explicit === true }
  }
  return undefined
}

/** The prompt or reply that `link` belongs to. A pointer may name a parallel result, which has no descendants. */
function anchorOf(link: Link, index: LinkIndex): Link {
  for (const ancestor of ancestorsOf(link, index)) {
    if (isMessage(ancestor.record) && (isReply(ancestor.record) || answersOf(ancestor.record).length === 0)) {
      return ancestor
    }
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
      // Rows are written slightly out of order, so one a little before the anchor may still grow from it.
      if (elsewhere.has(link) || link.rank > anchor.rank + 16) break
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
    for (const child of index.childrenOf(link).toReversed()) family.add(child)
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
