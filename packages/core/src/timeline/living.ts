import { existsSync } from 'node:fs'
import { readSessionRecord } from '@forge/history'
import type { Session } from '@forge/runtimes'
import { isForgeError, statOf } from '@forge/transcript'
import type { Chronicled } from '../chronicle.ts'
import type { Forge } from '../forge.ts'
import { contextOf, limitsOf } from '../gauge.ts'
import { inheritedHandoff } from '../handoffs/stored.ts'
import { currentHandoff } from '../handoffs/versions.ts'
import { titleOf } from '../sessions/describe.ts'
import { type Found, withSession } from '../sessions/scan.ts'
import { shellCommandIn } from '../shell-command.ts'

export type SessionAt = Pick<Found, 'runtime' | 'path'>

/** The session in which a lineage goes on. */
export interface Living {
  id: string
  title: string
  activeAt: string
  contextTokens: number
  gateTokens: number
  summary: string | null
  resumeCommand: string
}

export interface LineageSummary {
  id: string
  /** Null where no session of it is left to tell. */
  title: string | null
  runtime: string
  cwd: string | null
  reloads: number
  activeAt: string
}

/** A session that is gone or damaged costs the page only what it would have told. */
export function ifReadable<T>(file: SessionAt | undefined, use: (session: Session) => T): T | undefined {
  try {
    return file && existsSync(file.path) ? withSession(file, use) : undefined
  } catch (error) {
    if (!isForgeError(error)) throw error
    return undefined
  }
}

/** Of the sessions that no successor has replaced, the one that was written to last. */
export function tipOf(forge: Forge, reloads: Chronicled[]): SessionAt | undefined {
  const ended = new Set<string | null>()
  for (const { kind, from, supersedes } of reloads) {
    if (kind === 'in-place') ended.delete(from.id)
    else ended.add(from.id).add(supersedes)
  }
  const tips = [...new Map(reloads.map((reload) => [reload.to.id, reload])).values()].flatMap(({ to, runtime }) => {
    const writtenMs = ended.has(to.id) ? undefined : statOf(to.path)?.mtimeMs
    return writtenMs ? { runtime: forge.runtimeNamed(runtime), path: to.path, writtenMs } : []
  })
  return tips.sort((a, b) => a.writtenMs - b.writtenMs).at(-1)
}

export function livingIn(forge: Forge, file: SessionAt | undefined): Living | undefined {
  return ifReadable(file, (session) => {
    const contextTokens = contextOf(session).tokens
    return {
      id: session.id,
      title: titleOf(session),
      activeAt: (statOf(session.path)?.mtime ?? new Date()).toISOString(),
      contextTokens,
      gateTokens: limitsOf(session, forge.config, readSessionRecord(forge.home, session.id), contextTokens).gate.tokens,
      summary: currentHandoff(forge, session)?.summary ?? inheritedHandoff(forge, session).summary ?? null,
      resumeCommand: shellCommandIn(session.origin().cwd, session.runtime.resumeCommand(session)),
    }
  })
}

export function summaryOf(
  forge: Forge,
  id: string,
  reloads: Chronicled[],
  file: SessionAt | undefined,
): LineageSummary {
  const last = reloads.at(-1)
  const told = ifReadable(file, (session) => ({ title: titleOf(session), cwd: session.origin().cwd }))
  const writtenAt = file && statOf(file.path)?.mtime.toISOString()
  return {
    id,
    title: told?.title ?? last?.firstPrompt ?? null,
    runtime: file?.runtime.label ?? forge.runtimeNamed(last?.runtime ?? '').label,
    cwd: last?.cwd ?? told?.cwd ?? null,
    reloads: reloads.length,
    activeAt: writtenAt ?? last?.at ?? '',
  }
}
