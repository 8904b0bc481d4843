import { fstatSync } from 'node:fs'

/** All of stdin. A terminal counts as empty, and so, after `patienceMs`, does a pipe that nobody writes to. */
export async function readInput(patienceMs?: number): Promise<string> {
  if (fstatSync(0).isCharacterDevice()) return ''
  const chunks: Buffer[] = []
  const { stdin } = process
  const timer = patienceMs && setTimeout(() => chunks.length === 0 && stdin.destroy(), patienceMs)
  await new Promise((done, fail) =>
    stdin
      .on('data', (chunk) => chunks.push(chunk))
      .on('end', done)
      .on('close', done)
      .on('error', fail),
  )
  clearTimeout(timer)
  return Buffer.concat(chunks).toString()
}
