// An index of a run of messages. Its keys are the pieces of text between spaces, each once, and a query scans them all.
// So one index serves stems, code as it is typed and Chinese, and none of that is worked out while it is built.
import { eachMatch, fold, type Term } from './term.ts'

/** A message's number is stored in 16 bits. This leaves room for the messages of one more row. */
export const SEGMENT_MESSAGES = 30_000
const MOST_COUNTED = 255

/** The numbers that are kept of each message, in this order. */
const FIELDS = ['place', 'part', 'length', 'seconds', 'keyHigh', 'keyLow'] as const
const [PLACE, PART, LENGTH, SECONDS, KEY_HIGH, KEY_LOW] = [0, 1, 2, 3, 4, 5]

export interface IndexedMessage {
  /** Where it lies, from the segment's start, and which of the messages there it is. */
  place: number
  part: number
  isPrompt: boolean
  /** Its time in milliseconds since 1970, or not a number. */
  atMs: number
  /** The same for every copy of the message. */
  key: string
  text: string
}

/** A key as two 32-bit numbers, of which the second is never 0. */
export type KeyHash = [high: number, low: number]

export function hashOfKey(key: string): KeyHash {
  let [high, low] = [0x811c9dc5, 0x9e3779b9]
  for (let index = 0; index < key.length; index++) {
    high = Math.imul(high ^ key.charCodeAt(index), 0x01000193)
    low = Math.imul((low ^ (low >>> 15)) + key.charCodeAt(index), 0x85ebca6b)
  }
  return [high >>> 0, (low | 1) >>> 0]
}

export class SegmentBuilder {
  private readonly fields: number[] = []
  /** For each piece: a message's number, how often it has the piece, and so on. */
  private readonly postings = new Map<string, number[]>()

  get count(): number {
    return this.fields.length / FIELDS.length
  }

  add({ place, part, isPrompt, atMs, key, text }: IndexedMessage): void {
    const number = this.count
    this.fields.push(place, part * 2 + Number(isPrompt), text.length, Math.max(0, atMs / 1000) || 0, ...hashOfKey(key))
    for (const piece of fold(text.toWellFormed()).split(/\s+/)) {
      const list = this.postings.get(piece)
      if (!list) this.postings.set(piece, [number, 1])
      else if (list[list.length - 2] === number) (list[list.length - 1] as number)++
      else list.push(number, 1)
    }
  }

  /** Three counts, the messages' fields, where each piece and its postings start, the postings, and the pieces. */
  toBytes(): Uint8Array {
    const lists = [...this.postings.values()]
    const total = lists.reduce((sum, list) => sum + list.length / 2, 0)
    const head = new Uint32Array(3 + this.fields.length + 2 * (lists.length + 1))
    const [numbers, counts] = [new Uint16Array(total), new Uint8Array(total)]
    head.set([this.count, lists.length, total])
    head.set(this.fields, 3)
    let [slot, pieceAt, postingAt] = [3 + this.fields.length, 0, 0]
    for (const [piece, list] of this.postings) {
      head[slot] = pieceAt
      head[slot++ + lists.length + 1] = postingAt
      pieceAt += piece.length + 1
      for (let index = 0; index < list.length; index += 2) {
        numbers[postingAt] = list[index] as number
        counts[postingAt++] = Math.min(MOST_COUNTED, list[index + 1] as number)
      }
    }
    head[slot] = pieceAt
    head[slot + lists.length + 1] = postingAt
    const parts = [head, numbers, counts, new TextEncoder().encode([...this.postings.keys()].join('\n'))]
    const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0))
    let at = 0
    for (const part of parts) {
      bytes.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), at)
      at += part.byteLength
    }
    return bytes
  }
}

/** What is known of a segment's messages without their text. */
export class MessageTable {
  readonly count: number

  constructor(private readonly fields: Uint32Array) {
    this.count = fields.length / FIELDS.length
  }

  placeOf(number: number): { place: number; part: number } {
    return { place: this.field(number, PLACE), part: this.field(number, PART) >>> 1 }
  }

  isPrompt(number: number): boolean {
    return (this.field(number, PART) & 1) === 1
  }

  lengthOf(number: number): number {
    return this.field(number, LENGTH)
  }

  /** 0 for a message with no time. */
  atMs(number: number): number {
    return this.field(number, SECONDS) * 1000
  }

  keyOf(number: number): KeyHash {
    return [this.field(number, KEY_HIGH), this.field(number, KEY_LOW)]
  }

  private field(number: number, field: number): number {
    return this.fields[number * FIELDS.length + field] as number
  }
}

/** Reads what `SegmentBuilder` has made. Only `messages` stays valid once the bytes are used for something else. */
export class Segment {
  readonly messages: MessageTable
  private readonly pieceStarts: Uint32Array
  private readonly postingStarts: Uint32Array
  private readonly numbers: Uint16Array
  private readonly counts: Uint8Array
  private readonly pieceBytes: Uint8Array
  private pieces: string | undefined

  /** `bytes` must begin at a multiple of four in their buffer. */
  constructor(bytes: Uint8Array) {
    const { buffer, byteOffset } = bytes
    const [count = 0, pieces = 0, total = 0] = new Uint32Array(buffer, byteOffset, 3)
    const head = new Uint32Array(buffer, byteOffset, 3 + count * FIELDS.length + 2 * (pieces + 1))
    this.messages = new MessageTable(head.slice(3, 3 + count * FIELDS.length))
    this.pieceStarts = head.subarray(-2 * (pieces + 1), -(pieces + 1))
    this.postingStarts = head.subarray(-(pieces + 1))
    this.numbers = new Uint16Array(buffer, byteOffset + head.byteLength, total)
    this.counts = new Uint8Array(buffer, byteOffset + head.byteLength + 2 * total, total)
    this.pieceBytes = bytes.subarray(head.byteLength + 3 * total)
  }

  /** For each message, the weight of its matches of a term. Undefined if none has any. */
  weightsOf(term: Term): Uint8ClampedArray | undefined {
    const { pieceStarts, postingStarts, numbers, counts } = this
    this.pieces ??= new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.pieceBytes)
    let weights: Uint8ClampedArray | undefined
    let piece = 0
    eachMatch(term, this.pieces, (at, weight) => {
      weights ??= new Uint8ClampedArray(this.messages.count)
      while ((pieceStarts[piece + 1] as number) <= at) piece++
      for (let index = postingStarts[piece] as number; index < (postingStarts[piece + 1] as number); index++)
        (weights[numbers[index] as number] as number) += weight * (counts[index] as number)
    })
    return weights
  }
}
