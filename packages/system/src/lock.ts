import { readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { forgeError } from '@forge/messages'
import { retryIfBusy } from './file-system.ts'
import { livenessOf, processToken } from './processes.ts'
import { statOf } from './stat.ts'
import { steadyMs } from './steady-time.ts'
import { ifAllowed } from './system-errors.ts'
import { makeFolder, PRIVATE_FILE } from './writes.ts'

const PATIENCE_MS = 60_000
const TOUCH_MS = 1000
/** Less than a hook's time limit, so that a hook can clear an abandoned claim too. */
const ABANDONED_MS = 8000

/** One contender's view of the other claims to a lock. */
class Rivals {
  /** For each claim, its file's time and since when this contender has seen that, by a clock that cannot be set. */
  private readonly seen = new Map<string, { touchedMs: number | undefined; since: number }>()

  constructor(
    private readonly folder: string,
    private readonly prefix: string,
  ) {}

  /** Whether there is a live claim other than `own`. Abandoned ones are cleared on the way. */
  exist(own: string): boolean {
    const claims = readdirSync(this.folder).filter((claim) => claim.startsWith(this.prefix) && claim !== own)
    const abandoned = claims.filter((claim) => this.isAbandoned(claim))
    for (const claim of abandoned) retryIfBusy(() => rmSync(join(this.folder, claim), { force: true }))
    return abandoned.length < claims.length
  }

  private isAbandoned(claim: string): boolean {
    const liveness = livenessOf(claim.slice(this.prefix.length).split('-', 1)[0] ?? '')
    if (liveness !== 'unknown') return liveness === 'gone'
    const touchedMs = retryIfBusy(() => statOf(join(this.folder, claim)))?.mtimeMs
    const before = this.seen.get(claim)
    if (before && before.touchedMs === touchedMs) return steadyMs() - before.since > ABANDONED_MS
    this.seen.set(claim, { touchedMs, since: steadyMs() })
    return false
  }
}

/** Touches a claim while `work` runs, for the contenders that cannot see this process. */
async function holding<T>(claim: string, work: () => T | Promise<T>): Promise<T> {
  const timer = setInterval(() => ifAllowed(() => utimesSync(claim, new Date(), new Date())), TOUCH_MS).unref()
  try {
    return await work()
  } finally {
    clearInterval(timer)
  }
}

/**
 * Runs `work` while no other process does under this name. Each contender writes a claim of its own and wins if it
 * then sees no other. Unlike a single lock file, a dead owner's claim can be cleared at once and without a race.
 * Work that takes seconds must let timers run meanwhile.
 */
export async function withLock<T>(home: string, name: string, work: () => T | Promise<T>): Promise<T> {
  const folder = join(home, 'locks')
  const prefix = `${encodeURIComponent(name)}@`
  const rivals = new Rivals(folder, prefix)
  const deadline = steadyMs() + PATIENCE_MS
  makeFolder(folder)
  for (let attempt = 1; ; attempt++) {
    const own = `${prefix}${processToken()}-${crypto.randomUUID()}`
    const claim = join(folder, own)
    try {
      writeFileSync(claim, '', { mode: PRIVATE_FILE })
      if (!rivals.exist(own)) return await holding(claim, work)
    } finally {
      retryIfBusy(() => rmSync(claim, { force: true }))
    }
    if (steadyMs() > deadline) throw forgeError('busy', { folder })
    await new Promise((resolve) => setTimeout(resolve, Math.random() * Math.min(attempt * 10, 200)))
  }
}
