import type { Journal, RecordedReload, RecordedSession } from '@forge/history'
import type { Warning } from '@forge/messages'
import { recover, warning } from '@forge/messages'
import type { ListedReload, Runtime } from '@forge/runtimes'

const UNKNOWN = { cwd: null, keptTokens: null, contextTokens: null, startTokens: null, firstPrompt: null }

function entriesOf({ reloadList }: Runtime, journal: Journal, warnings: Warning[]): ListedReload[] {
  if (!reloadList) return []
  return recover(
    () => reloadList.read((id) => journal.count('into', id) === 0),
    ({ message: cause }) => {
      warnings.push(warning('bad-reload-list/skipped', { path: reloadList.path, cause }))
      return []
    },
  )
}

/** The reloads that an earlier tool has listed, and that the journal does not have. */
export function listedReloads(
  { runtimes, warnings }: { runtimes: Runtime[]; warnings: Warning[] },
  journal: Journal,
): RecordedReload[] {
  const session = (id: string): RecordedSession => ({ id, place: '', bytes: 0 })
  return runtimes.flatMap((runtime) =>
    entriesOf(runtime, journal, warnings).map(({ from, to, ...listed }): RecordedReload => {
      const sessions = { lineage: from, from: session(from), to: session(to), supersedes: null }
      return { kind: 'reload', runtime: runtime.name, handoff: null, ...UNKNOWN, ...sessions, ...listed }
    }),
  )
}
