// An archived file is a run of parts, each with a digest of its own. So adding to a file costs only what is added, and
// damage is found and mended part by part.
import { createHash } from 'node:crypto'
import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from 'node:fs'
import { setImmediate as letTimersRun } from 'node:timers/promises'
import { ifAllowed, PRIVATE_FILE, statOf } from '@forge/system'

const LARGEST_PART = 4 * 2 ** 20

export interface Part {
  start: number
  end: number
  sha256: string
}

export function sizeOf(path: string): number {
  return statOf(path)?.size ?? 0
}

/** Fewer bytes where the file ends sooner. */
function bytesOf(path: string, start: number, end: number): Buffer {
  const descriptor = openSync(path, 'r')
  try {
    const bytes = Buffer.allocUnsafe(end - start)
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start))
  } finally {
    closeSync(descriptor)
  }
}

function digestOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex')
}

/** The parts of a file from `from` up to its present size. `use` is given the bytes of each. */
export async function partsOf(path: string, from: number, use?: (bytes: Buffer) => void): Promise<Part[]> {
  const parts: Part[] = []
  for (let start = from, size = sizeOf(path); start < size; await letTimersRun()) {
    const bytes = bytesOf(path, start, Math.min(size, start + LARGEST_PART))
    if (bytes.length === 0) break
    use?.(bytes)
    parts.push({ start, end: start + bytes.length, sha256: digestOf(bytes) })
    start += bytes.length
  }
  return parts
}

/** Adds to `copy` what `source` has beyond the length of `copy`, and gives those parts. */
export async function appendRest(source: string, copy: string): Promise<Part[]> {
  const descriptor = openSync(copy, 'a', PRIVATE_FILE)
  try {
    const parts = await partsOf(source, sizeOf(copy), (bytes) => writeFileSync(descriptor, bytes))
    fsyncSync(descriptor)
    return parts
  } finally {
    closeSync(descriptor)
  }
}

/** A part's bytes, if a file has them intact. */
export function intactPart(path: string, { start, end, sha256 }: Part): Buffer | undefined {
  const bytes = ifAllowed(() => bytesOf(path, start, end))
  return bytes && digestOf(bytes) === sha256 ? bytes : undefined
}

/** Whether the shorter of two files is the start of the other, judged by `reach` bytes at each end of that stretch. */
export function agree(a: string, b: string, reach: number): boolean {
  const length = Math.min(sizeOf(a), sizeOf(b))
  const isSame = (from: number, to: number): boolean => {
    for (let start = from; start < to; start += LARGEST_PART) {
      const end = Math.min(to, start + LARGEST_PART)
      if (!bytesOf(a, start, end).equals(bytesOf(b, start, end))) return false
    }
    return true
  }
  return length <= 2 * reach ? isSame(0, length) : isSame(length - reach, length) && isSame(0, reach)
}
