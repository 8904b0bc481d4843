import type { Lineages, RecordedReload, Reload } from '@forge/history'
import type { Warning } from '@forge/messages'
import { recover, warning } from '@forge/messages'
import type { ListedReload, Runtime } from '@forge/runtimes'

function entriesOf({ reloadList }: Runtime, warnings: Warning[]): ListedReload[] {
  return (
    recover(
      () => reloadList?.read() ?? [],
      (error) =>
        void warnings.push(warning('bad-reload-list/skipped', { path: `${reloadList?.path}`, cause: error.message })),
    ) ?? []
  )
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
    return unknown.map(
      ({ from, to, ...listed }): RecordedReload => ({
        ...{ kind: 'reload', runtime: runtime.name, lineage: from, cwd: null, from: session(from), to: session(to) },
        ...{
          keptTokens: null,
          contextTokens: null,
          startTokens: null,
          firstPrompt: null,
          handoff: null,
          supersedes: null,
        },
        ...listed,
      }),
    )
  })
}
