import { readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { forgeError } from '@forge/messages'
import { retryIfBusy } from './file-system.ts'
import { isRunning } from './processes.ts'
import { statOf } from './stat.ts'
import { makeFolder, PRIVATE_FILE } from './writes.ts'

const PATIENCE_MS = 60_000
/** By then the owner's process id may have passed to another program. */
const ABANDONED_MS = 10 * 60_000

/** The live claims to a lock. Those of dead processes are cleared on the way. */
function claimsOn(folder: string, prefix: string): string[] {
  return readdirSync(folder).filter((claim) => {
    if (!claim.startsWith(prefix)) return false
    const madeMs = retryIfBusy(() => statOf(join(folder, claim)))?.mtimeMs ?? 0
    const isLive = isRunning(Number.parseInt(claim.slice(prefix.length), 10)) && Date.now() - madeMs < ABANDONED_MS
    if (!isLive) retryIfBusy(() => rmSync(join(folder, claim), { force: true }))
    return isLive
  })
}

/**
 * Runs `work` while no other process does under this name. Each contender writes a claim of its own and wins if it
 * then sees no other. Unlike a single lock file, a dead owner's claim can be cleared at once and without a race.
 */
export async function withLock<T>(home: string, name: string, work: () => T | Promise<T>): Promise<T> {
  const folder = join(home, 'locks')
  const prefix = `${encodeURIComponent(name)}@`
  const deadline = Date.now() + PATIENCE_MS
  makeFolder(folder)
  for (let attempt = 1; ; attempt++) {
    const claim = join(folder, `${prefix}${process.pid}-${crypto.randomUUID()}`)
    try {
      writeFileSync(claim, '', { mode: PRIVATE_FILE })
      if (claimsOn(folder, prefix).length === 1) return await work()
    } finally {
      retryIfBusy(() => rmSync(claim, { force: true }))
    }
    if (Date.now() > deadline) throw forgeError('busy', { folder })
    await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(attempt * 10, 200)))
  }
}
