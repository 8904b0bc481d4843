import { addTo, type JsonObject, parseObject, stringOf } from '@forge/system'
import { type Line, type LineFile, SEARCH_LIMIT } from '@forge/transcript'
import type { DamageLog } from '../damage.ts'
import { isCopy } from './in-place.ts'
import { answersOf, isBoundary, isSendable } from './record.ts'

/** A row that is part of the parent chain. */
export interface Link {
  id: string
  parentId: string | undefined
  offset: number
  record: JsonObject
  /** The row is a copy that a reload in place wrote. */
  isCopy: boolean
  /** Its place among the links read so far, counted from the end of the file. */
  rank: number
}

/** Rows are written slightly out of order: a parent has been seen 20 KB after its child. */
const DISORDER = 64 * 1024
/** Past this distance it pays to make sure that a row is there before parsing everything on the way. */
const NEARBY = 512 * 1024

/** The main conversation's links, read backward on demand. */
export class LinkIndex {
  sawSidechain = false
  private readonly lines: Iterator<Line, void>
  private readonly links: Link[] = []
  private readonly byId = new Map<string, Link>()
  private readonly byParent = new Map<string, Link[]>()
  private readonly byCall = new Map<string, Link[]>()
  /** Everything from here to the end has been read. */
  private floor: number

  constructor(
    private readonly file: LineFile,
    private readonly damage: DamageLog,
  ) {
    this.lines = file.linesFromEnd()
    this.floor = file.size
  }

  /** Links in file order, last first: those before `later`, or all, as far as a search goes. */
  *before(later?: Link): Generator<Link, void> {
    const limit = (later?.offset ?? this.file.size) - SEARCH_LIMIT
    for (let rank = (later?.rank ?? -1) + 1; ; rank++) {
      while (rank >= this.links.length) if (this.floor <= limit || !this.readLine()) return
      yield this.links[rank] as Link
    }
  }

  /** The link with this id, looked for from `offset` backward. */
  find(id: string, offset: number): Link | undefined {
    const readUntil = (limit: number): Link | undefined => {
      while (!this.byId.has(id) && this.floor > limit && this.readLine());
      return this.byId.get(id)
    }
    const near = readUntil(offset - NEARBY)
    if (near || !this.file.holdsBefore(id, this.floor, this.floor - (offset - SEARCH_LIMIT))) return near
    return readUntil(offset - SEARCH_LIMIT)
  }

  parentOf(link: Link): Link | undefined {
    // A copy's parent is known only once the row before it has been read.
    if (link.isCopy) this.before(link).next()
    return link.parentId === undefined ? undefined : this.find(link.parentId, link.offset)
  }

  /** Last written first. */
  childrenOf(link: Link): Link[] {
    this.readAround(link)
    return this.byParent.get(link.id) ?? []
  }

  /** The rows that answer a call made in `link`. */
  answersTo(callId: string, link: Link): Link[] {
    this.readAround(link)
    return this.byCall.get(callId) ?? []
  }

  /** Lets go of a link's content, so that memory follows what is kept and not what was passed. */
  release(link: Link): void {
    link.record = {}
  }

  private readAround(link: Link): void {
    while (this.floor > link.offset - DISORDER && this.readLine());
  }

  private readLine(): boolean {
    const line = this.lines.next()
    this.floor = line.done ? 0 : line.value.offset
    if (line.done) return false
    const { text, offset, end } = line.value
    const record = parseObject(text)
    if (record) this.add(record, offset)
    else this.damage.note(end === this.file.size ? 'torn-line' : 'corrupt-line', offset)
    return true
  }

  private add(record: JsonObject, offset: number): void {
    const id = stringOf(record.uuid)
    // Of two rows with one id the client takes the later, which is read first.
    if (id === undefined || this.byId.has(id)) return
    if (record.isSidechain === true) {
      this.sawSidechain = true
      return
    }
    const boundary = isBoundary(record)
    const parentId = stringOf(record.parentUuid) ?? (boundary ? stringOf(record.logicalParentUuid) : undefined)
    const content = isSendable(record) || boundary ? record : {}
    const link = { id, parentId, offset, record: content, isCopy: isCopy(record), rank: this.links.length }
    // A copied result still names the original call as its parent. So for copies, file order is used instead.
    const later = this.links.at(-1)
    if (later?.isCopy) {
      later.parentId = id
      addTo(this.byParent, id, later)
    }
    this.links.push(link)
    this.byId.set(id, link)
    if (parentId !== undefined && !link.isCopy) addTo(this.byParent, parentId, link)
    if (record.type === 'user') for (const callId of answersOf(record)) addTo(this.byCall, callId, link)
  }
}
