import { rmSync } from 'node:fs'
import { appendToJournal, type Reload } from '@forge/history'
import type { Runtime } from '@forge/runtimes'
import { type Forge, hasContinued, pathOf, withSession } from '@forge/sessions'
import { withLock } from '@forge/system'
import { reloadLock, updateReloadList } from './apply.ts'

/** Takes a reload out of the records, which frees its handoff. */
export async function recordWithdrawal(forge: Forge, runtime: Runtime, reload: Reload): Promise<void> {
  await appendToJournal(forge.home, { kind: 'withdrawal', at: new Date().toISOString(), session: reload.to.id })
  await updateReloadList(forge, runtime, reload, 'remove')
}

/** Undoes a reload, unless its session has been opened. The file is deleted first, so a kill leaves no unlisted session. */
export function withdraw(forge: Forge, runtime: Runtime, reload: Reload): Promise<void> {
  const { id } = reload.to
  return withLock(forge.home, reloadLock(reload.from.id), async () => {
    if (runtime.isLive(id) || hasContinued(forge, runtime, reload.to) || forge.freshLineages().from(id).length > 0)
      return
    const path = pathOf(forge, runtime, reload.to)
    const made = path ? [path, ...withSession({ runtime, path }, (session) => session.stateFolders())] : []
    for (const one of made) rmSync(one, { recursive: true, force: true })
    await recordWithdrawal(forge, runtime, reload)
  })
}
