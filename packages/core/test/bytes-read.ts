let bytes = 0

/** `node:fs` with its reads counted, for `vi.mock`. A spy would keep the buffer of every call, and run out of memory. */
export function countingReads(fs) {
  const readSync = (...args) => {
    const count = fs.readSync(...args)
    bytes += count
    return count
  }
  return { ...fs, readSync }
}

export async function bytesReadBy(work) {
  const before = bytes
  await work()
  return bytes - before
}
