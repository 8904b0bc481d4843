import type { ProcessContext, ReloadReport } from '@forge/core'
import { watcherForge } from '@forge/core/watch'
import { ForgeError } from '@forge/messages'
import { typeSwitch } from './actors/switch.ts'
import { Keyboard } from './keyboard.ts'
import { type PaneSnapshot, takeSnapshot } from './pane-snapshot.ts'
import { Terminals } from './terminals/terminals.ts'

const STATES: Record<string, string> = {
  working: 'its agent is at work, as it is when this runs from inside it',
  typing: 'its input box holds a draft',
  menu: 'it shows a menu',
}

/** Finds the pane that has a session open, has `reload` make the successor, and types the switch to it. */
export async function reloadInPane(
  request: ProcessContext & { sessionId: string },
  reload: () => Promise<ReloadReport>,
): Promise<ReloadReport> {
  const forge = watcherForge(request)
  const terminals = new Terminals(forge)
  const sights = await Promise.all(
    (await terminals.list()).panes.map((pane) => takeSnapshot(forge, terminals, pane).catch(() => undefined)),
  )
  const found = sights.find((snapshot) => snapshot?.session?.id === request.sessionId)
  const refusal = (why: string): ForgeError =>
    new ForgeError('cannot-switch', `Nothing was written, since ${why}.`, { kind: 'refused' })
  if (!found)
    throw refusal('no pane of tmux or WezTerm has that session open. Use --resume, or /forge:reload inside it')
  const look = (): Promise<PaneSnapshot> => takeSnapshot(forge, terminals, found.pane)
  const keyboard = new Keyboard(terminals.of(found.pane), look)
  const calm = await keyboard.until(({ view }: PaneSnapshot) => view.state === 'input')
  if (!calm) {
    const { state } = (await look()).view
    throw refusal(`pane ${found.pane.id} cannot take keys: ${STATES[state] ?? 'its screen is unknown'}`)
  }

  const report = await reload()
  if (typeof (await typeSwitch(forge, keyboard, calm, report.session.id)) !== 'string') return report
  throw new ForgeError(
    'switch-failed',
    `Pane ${found.pane.id} did not switch. The new session is ready: ${report.resumeCommand}`,
  )
}
