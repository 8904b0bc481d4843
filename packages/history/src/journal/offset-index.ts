import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { ifAllowed, writeWhole } from '@forge/system'

const DIGEST_BYTES = 32
const ENTRY_BYTES = 8

/** 32-bit FNV-1a. Two keys may share one, so a reader checks the line that it is led to. */
function hashOfKey(key: string): number {
  let hash = 0x811c9dc5
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x01000193)
  return hash >>> 0
}

/** Says what a file held when it was indexed up to `covered`, so that an index of other contents is not used. */
export type Fingerprint = (covered: number) => string

function digestOf(body: Uint8Array, fingerprint: string): Buffer {
  return createHash('sha256').update(body).update(fingerprint).digest()
}

/**
 * The offsets of a file's lines, by key. On disk it is a digest, the number of bytes covered, and sorted pairs of a
 * key's hash and an offset. Changes stay in memory until `save`.
 */
export class OffsetIndex {
  /** The lines before this offset are in the stored index. */
  readonly covered: number = 0
  private readonly stored: Buffer = Buffer.alloc(0)
  private readonly added = new Map<number, number[]>()
  private readonly removed = new Set<number>()

  /** An index that is missing, damaged or outdated starts empty. */
  constructor(
    private readonly path: string,
    private readonly fingerprint: Fingerprint,
  ) {
    const bytes = ifAllowed(() => readFileSync(path))
    const body = bytes?.subarray(DIGEST_BYTES)
    if (!bytes || !body || body.length < ENTRY_BYTES) return
    const covered = body.readUInt32BE(4)
    if (!digestOf(body, fingerprint(covered)).equals(bytes.subarray(0, DIGEST_BYTES))) return
    this.covered = covered
    this.stored = body.subarray(ENTRY_BYTES)
  }

  add(key: string, offset: number): void {
    const hash = hashOfKey(key)
    if (!this.added.get(hash)?.push(offset)) this.added.set(hash, [offset])
  }

  /** Takes a line out from under all its keys. */
  remove(offset: number): void {
    this.removed.add(offset)
  }

  /** In file order. */
  offsetsOf(key: string): number[] {
    const hash = hashOfKey(key)
    const offsets: number[] = []
    for (let at = this.firstEntryOf(hash); at < this.stored.length; at += ENTRY_BYTES) {
      if (this.stored.readUInt32BE(at) !== hash) break
      offsets.push(this.stored.readUInt32BE(at + 4))
    }
    return offsets.concat(this.added.get(hash) ?? []).filter((offset) => !this.removed.has(offset))
  }

  /** Where the folder cannot be written, the index is only made again the next time. */
  save(covered: number): void {
    const entries: bigint[] = []
    const keep = (hash: number, offset: number): unknown =>
      this.removed.has(offset) || entries.push((BigInt(hash) << 32n) | BigInt(offset))
    for (let at = 0; at < this.stored.length; at += ENTRY_BYTES)
      keep(this.stored.readUInt32BE(at), this.stored.readUInt32BE(at + 4))
    for (const [hash, offsets] of this.added) for (const offset of offsets) keep(hash, offset)
    const body = Buffer.alloc((entries.length + 1) * ENTRY_BYTES)
    body.writeUInt32BE(covered, 4)
    for (const [index, entry] of BigUint64Array.from(entries).sort().entries())
      body.writeBigUInt64BE(entry, (index + 1) * ENTRY_BYTES)
    ifAllowed(() => writeWhole(this.path, Buffer.concat([digestOf(body, this.fingerprint(covered)), body])))
  }

  private firstEntryOf(hash: number): number {
    let [low, high] = [0, this.stored.length / ENTRY_BYTES]
    while (low < high) {
      const middle = (low + high) >>> 1
      if (this.stored.readUInt32BE(middle * ENTRY_BYTES) < hash) low = middle + 1
      else high = middle
    }
    return low * ENTRY_BYTES
  }
}
