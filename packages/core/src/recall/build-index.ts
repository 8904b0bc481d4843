import { archivedSessions, clearIndexDue, lineagesToIndex, pruneSearchStore, SearchStore } from '@forge/history'
import { type Forge, lineageMembers } from '@forge/sessions'
import { segmentsOf } from './segments.ts'
import { textsOf } from './texts.ts'

/** Removes the index of every session that is neither in the archive nor with its runtime. */
export function pruneIndex(forge: Forge): void {
  const runtimes = forge.runtimeNames().map((name) => forge.runtimeNamed(name))
  const kept = new Set(
    [...archivedSessions(forge.home), ...runtimes.flatMap((runtime) => runtime.list())].map(({ id }) => id),
  )
  pruneSearchStore(forge.home, (id) => !kept.has(id))
}

/** Indexes the lineages that are marked for it, so that the next search need not. */
export function buildIndex(forge: Forge): void {
  const store = new SearchStore(forge.home)
  for (const lineage of lineagesToIndex(forge.home)) {
    const texts = lineageMembers(forge, lineage).flatMap(
      (member) => forge.skipping(() => textsOf(forge, member, true)) ?? [],
    )
    // Tool output takes far longer, and is searched far less often.
    for (const text of texts.sort((a, b) => Number(a.layer === 'tool') - Number(b.layer === 'tool')))
      forge.skipping(() => {
        for (const _ of segmentsOf(store, text));
      })
    clearIndexDue(forge.home, lineage)
  }
  pruneIndex(forge)
}
