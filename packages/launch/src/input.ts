import { fstatSync } from 'node:fs'
import { forgeError } from '@forge/messages'

/** A hook's input can hold a tool's whole output, which runtimes keep far below this. */
const MOST_MEGABYTES = 64

/** All of stdin. A terminal counts as empty, and so, after `patienceMs`, does a pipe that nobody writes to. */
export async function readInput(patienceMs?: number): Promise<string> {
  if (fstatSync(0).isCharacterDevice()) return ''
  const chunks: Buffer[] = []
  const { stdin } = process
  let bytes = 0
  const timer = patienceMs && setTimeout(() => chunks.length === 0 && stdin.destroy(), patienceMs)
  await new Promise((done, fail) =>
    stdin
      .on('data', (chunk) => {
        chunks.push(chunk)
        bytes += chunk.length
        if (bytes > MOST_MEGABYTES * 2 ** 20)
          stdin.destroy(forgeError('bad-payload/too-large', { limit: MOST_MEGABYTES }))
      })
      .on('end', done)
      .on('close', done)
      .on('error', fail),
  )
  clearTimeout(timer)
  return Buffer.concat(chunks).toString()
}
