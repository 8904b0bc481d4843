// The conversation a page at a time, for the timeline's reader.
import { forgeError, type Warning } from '@forge/messages'
import { Forge, type SessionRequest, scopeOf } from '@forge/sessions'
import { Conversation, type Entry, type Item } from './conversation.ts'

const PAGE_ENTRIES = 40
const PAGE_CHARACTERS = 100_000
/** The page gives the start of a tool's longer text, and its ref has the rest. */
const LONGEST_TOOL_TEXT = 4000

export interface PageRequest extends SessionRequest {
  /** An entry's cursor, a hit's ref, `start` or `end`. */
  at: string
  /** The page that ends before that place, and not the one that begins with it. */
  backward?: boolean
  tools?: boolean
}

export interface ConversationPage {
  /** Oldest first. A cursor names an entry for as long as its session is kept. */
  entries: { cursor: string; items: (Item & { isCutShort?: boolean })[] }[]
  /** The `at` of the next page in the same direction. Null at the conversation's end. */
  next: string | null
  /** `at` is the ref of a handoff, a subagent or a file of output, which is none of the entries. */
  isHitAside: boolean
  warnings: Warning[]
}

type Place = { session: number; position?: Entry['position']; isAside?: boolean }

function placeOf(conversation: Conversation, at: string): Place {
  const { members } = conversation
  if (at === 'start' || at === 'end') return { session: at === 'start' ? 0 : members.length - 1 }
  const [, id, file, offset] = /^(.+)_(\d+)_(-?[\d.]+)$/.exec(at) ?? []
  const [, name = id, side = '', row = ''] = /^([\w-]+)(\.\w{6})?:([a-z\d]{1,9})(\+\w+)?$/.exec(at) ?? []
  const session = members.findIndex((member) => name !== undefined && member.id.startsWith(name))
  const member = members[session]
  if (!member) throw forgeError('ref-not-found', { ref: at })
  if (id) return { session, position: [Number(file), Number(offset)] }
  const number = conversation.sourcesOf(member).findIndex((source) => source.name === member.name + side)
  // A handoff, a subagent and a file of output have no place among the messages, so the session's end stands for it.
  const isRow = number >= 0 && !/^h[\da-f]{6}$/.test(row)
  return {
    session,
    position: isRow ? [number, Number.parseInt(row, 36)] : [Number.MAX_SAFE_INTEGER, 0],
    isAside: !isRow,
  }
}

function* entriesFrom(
  conversation: Conversation,
  { session, position }: Place,
  isBackward: boolean,
): Generator<{ cursor: string; items: Item[] }, void> {
  for (let number = session; number >= 0 && number < conversation.members.length; number += isBackward ? -1 : 1) {
    const member = conversation.members[number]
    for (const entry of member
      ? conversation.entriesOf(member, isBackward, number === session ? position : undefined)
      : [])
      yield { cursor: `${member?.id}_${entry.position.join('_')}`, items: entry.items }
  }
}

function shortened(item: Item): Item & { isCutShort?: boolean } {
  if (item.type !== 'message' || item.role !== 'tool' || item.text.length <= LONGEST_TOOL_TEXT) return item
  return { ...item, text: item.text.slice(0, LONGEST_TOOL_TEXT).toWellFormed(), isCutShort: true }
}

export async function readConversation(request: PageRequest): Promise<ConversationPage> {
  const forge = new Forge(request)
  const { lineage, members } = await scopeOf(forge, request.session)
  const conversation = new Conversation(forge, members, forge.lineages().reloadsOf(lineage), request.tools === true)
  const isBackward = request.backward === true
  const place = placeOf(conversation, request.at)
  const entries: ConversationPage['entries'] = []
  let [next, characters] = [null as string | null, 0]
  for (const { cursor, items } of entriesFrom(conversation, place, isBackward)) {
    if (entries.length >= PAGE_ENTRIES || characters >= PAGE_CHARACTERS) {
      next = (isBackward && entries.at(-1)?.cursor) || cursor
      break
    }
    const shown = items.map(shortened)
    entries.push({ cursor, items: shown })
    for (const item of shown) characters += item.type === 'message' ? item.text.length : 0
  }
  return {
    entries: isBackward ? entries.reverse() : entries,
    next,
    isHitAside: place.isAside === true,
    warnings: forge.warnings,
  }
}
