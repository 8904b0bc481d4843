import type { JsonObject } from '@forge/system'
import type { DamageLog } from '../damage.ts'
import { ancestorsOf } from './chain.ts'
import type { Link, LinkIndex } from './link-index.ts'
import { promptText } from './prompt.ts'
import { answersOf, callsOf, isBoundary, isMessage, isReply, isSendable, replyId } from './record.ts'
import { ReplyRows } from './reply-rows.ts'

export interface BranchRow {
  id: string
  offset: number
  record: JsonObject
}

/** A reply with its results, and the rows between that and the next reply. Both are oldest first. */
export interface Stretch {
  step: BranchRow[]
  after: BranchRow[]
}

/** File order, except that a parent comes before its child. */
function inOrder(links: Link[]): Link[] {
  if (links.every((link, index) => index === 0 || link.parentId === links[index - 1]?.id)) return links
  const byId = new Map(links.map((link) => [link.id, link]))
  const ordered = new Set<Link>()
  for (const link of links.toSorted((a, b) => a.offset - b.offset)) {
    const line = new Set<Link>()
    for (let next: Link | undefined = link; next && !ordered.has(next) && !line.has(next); ) {
      line.add(next)
      next = byId.get(next.parentId ?? '')
    }
    for (const member of [...line].reverse()) ordered.add(member)
  }
  return [...ordered]
}

class Branch {
  private readonly taken = new Set<Link>()

  constructor(private readonly index: LinkIndex) {}

  take(link: Link): void {
    this.taken.add(link)
  }

  /** `reply` runs from a reply's first row on the chain to its last, and `following` from there to the next reply. */
  stretch(reply: Link[], following: Link[]): Stretch {
    const calls = new Set(reply.flatMap((link) => callsOf(link.record)))
    const answers = (link: Link): boolean => answersOf(link.record).some((id) => calls.has(id))
    let end = following.findLastIndex(answers) + 1
    const isTrailing = (link: Link | undefined): boolean =>
      link !== undefined && !isBoundary(link.record) && (link.record.type === 'attachment' || !isSendable(link.record))
    while (reply.length > 0 && isTrailing(following[end])) end++
    const step = inOrder(this.withRowsOffTheChain([...reply, ...following.slice(0, end)]))
    return { step: this.rowsOf(step), after: this.rowsOf(following.slice(end)) }
  }

  /** Parallel calls fork the chain: each result hangs from its own call, and only one of them leads on. */
  private withRowsOffTheChain(onChain: Link[]): Link[] {
    const reply = onChain[0] && replyId(onChain[0].record)
    const members = new Set(onChain)
    const add = (link: Link): void => {
      this.taken.add(link)
      members.add(link)
    }
    const hangsFromTool = new Set<Link>()
    for (const link of members) {
      const calls = callsOf(link.record)
      for (const id of calls) {
        const answers = this.index.answersTo(id, link)
        const answer = answers.some((one) => members.has(one)) ? undefined : this.answerTo(link, answers)
        if (answer) add(answer)
      }
      for (const child of this.index.childrenOf(link)) {
        if (this.taken.has(child) || isBoundary(child.record)) continue
        if (isMessage(child.record)) {
          if (isReply(child.record) && reply !== undefined && replyId(child.record) === reply) add(child)
        } else if (hangsFromTool.has(link) || calls.length > 0 || answersOf(link.record).length > 0) {
          add(child)
          hangsFromTool.add(child)
        }
      }
    }
    return [...members]
  }

  /** A proxy may repeat a call's id, so a result counts only if it hangs from the call or is the next to follow it. */
  private answerTo(call: Link, lastFirst: Link[]): Link | undefined {
    const free = lastFirst.filter((one) => !this.taken.has(one) && !one.isCopy)
    return free.find(({ parentId }) => parentId === call.id) ?? free.findLast(({ offset }) => offset > call.offset)
  }

  private rowsOf(links: Link[]): BranchRow[] {
    const rows = links.map(({ id, offset, record }) => ({ id, offset, record }))
    for (const link of links) this.index.release(link)
    return rows.filter(({ record }) => isSendable(record))
  }
}

function recordsOf(links: Link[]): JsonObject[] {
  return links.map(({ record }) => record)
}

/** The branch that ends at `leaf`, a reply at a time, newest first. The oldest stretch has no step. */
export function* stretchesFromEnd(leaf: Link, index: LinkIndex, damage: DamageLog): Generator<Stretch, void> {
  const branch = new Branch(index)
  const replies = new ReplyRows()
  // Each is newest first. With slow streaming, results lie between the rows of one reply.
  let following: Link[] = []
  let reply: Link[] = []
  let preceding: Link[] = []

  for (const link of ancestorsOf(leaf, index, damage)) {
    branch.take(link)
    const later = reply.at(-1)
    const isReplyRow = isReply(link.record)
    const step = (): JsonObject[] => recordsOf([...reply, ...following])
    if (
      isReplyRow &&
      later &&
      replies.isSameReply(link.record, { between: recordsOf(preceding), next: later.record, step })
    ) {
      reply.push(...preceding, link)
      preceding = []
      continue
    }
    if (later && (isReplyRow || promptText(link.record) !== undefined)) {
      yield branch.stretch(reply.reverse(), following.reverse())
      reply = []
    }
    if (isReplyRow) {
      following = preceding
      reply = [link]
      preceding = []
    } else preceding.push(link)
  }
  if (reply.length > 0) yield branch.stretch(reply.reverse(), following.reverse())
  yield branch.stretch([], preceding.reverse())
}
