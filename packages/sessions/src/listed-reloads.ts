import type { Lineages, RecordedReload, Reload } from '@forge/history'
import type { Warning } from '@forge/messages'
import { recover, warning } from '@forge/messages'
import type { ListedReload, Runtime } from '@forge/runtimes'

const UNKNOWN = { cwd: null, keptTokens: null, contextTokens: null, startTokens: null, firstPrompt: null }

function entriesOf({ reloadList }: Runtime, warnings: Warning[]): ListedReload[] {
  if (!reloadList) return []
  return recover(reloadList.read, ({ message: cause }) => {
    warnings.push(warning('bad-reload-list/skipped', { path: reloadList.path, cause }))
    return []
  })
}

/** The reloads that an earlier tool has listed, and that the journal does not have. */
export function listedReloads(
  { runtimes, warnings }: { runtimes: Runtime[]; warnings: Warning[] },
  journal: Lineages,
): RecordedReload[] {
  return runtimes.flatMap((runtime) => {
    const unknown = entriesOf(runtime, warnings).filter(({ to }) => !journal.into(to))
    const paths = new Map(unknown.length > 0 ? runtime.list().map(({ id, path }) => [id, path]) : [])
    const session = (id: string): Reload['from'] => ({ id, path: paths.get(id) ?? '', bytes: 0 })
    return unknown.map(({ from, to, ...listed }): RecordedReload => {
      const sessions = { lineage: from, from: session(from), to: session(to), supersedes: null }
      return { kind: 'reload', runtime: runtime.name, handoff: null, ...UNKNOWN, ...sessions, ...listed }
    })
  })
}
