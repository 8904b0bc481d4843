import type { RecordedReload } from '@forge/history'
import { orUndefined } from '@forge/messages'
import type { Session } from '@forge/runtimes'
import { statOf } from '@forge/system'
import type { Forge } from './forge.ts'
import { pathOf } from './places.ts'
import { type SessionAt, withConversation } from './scan.ts'

/** Reads a session, or gives undefined if its file is gone or damaged. */
export function ifReadable<T>(file: SessionAt | undefined, use: (session: Session) => T): T | undefined {
  return orUndefined(() => file && withConversation(file, use))
}

/** Of the sessions that no successor has replaced, the one that was written to last. */
export function latestSessionOf(forge: Forge, reloads: RecordedReload[]): (SessionAt & { id: string }) | undefined {
  const ended = new Set<string | null>()
  for (const { kind, from, supersedes } of reloads) {
    if (kind === 'in-place') ended.delete(from.id)
    else ended.add(from.id).add(supersedes)
  }
  const tips = [...new Map(reloads.map((reload) => [reload.to.id, reload])).values()].flatMap(
    ({ to, runtime: name }) => {
      const runtime = forge.runtimeNamed(name)
      const path = ended.has(to.id) ? undefined : pathOf(forge, runtime, to)
      return path ? { id: to.id, runtime, path, writtenMs: statOf(path)?.mtimeMs ?? 0 } : []
    },
  )
  return tips.sort((a, b) => a.writtenMs - b.writtenMs).at(-1)
}
