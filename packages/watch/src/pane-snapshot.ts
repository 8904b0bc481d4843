import { readlinkSync } from 'node:fs'
import type { PaneRef } from '@forge/history'
import { forgeError } from '@forge/messages'
import { hasOpenBox, type PaneState, renderMenu, type Screen, type ScreenReader } from '@forge/pane'
import type { LiveSession, Runtime } from '@forge/runtimes'
import type { Forge } from '@forge/sessions'
import { ifAllowed, realPath } from '@forge/system'
import type { Capture, Pane } from './terminals/terminal.ts'
import type { Terminals } from './terminals/terminals.ts'

/** The session that runs in a pane, as a hook has reported it. */
export interface Binding {
  sessionId: string
  path: string
  project: string
  processId?: string
}

/** A pane at one moment. */
export interface PaneSnapshot {
  pane: Pane
  runtime: WatchedRuntime
  view: PaneState
  live: LiveSession | undefined
  session: { id: string; path: string } | undefined
  project: string
}

export type WatchedRuntime = Runtime & { screen: ScreenReader }

/** The first runtime whose reader knows a screen, with what it makes of it. */
function readScreen({ runtimes, config }: Forge, screen: Screen): { runtime: WatchedRuntime; view: PaneState } {
  const readings = runtimes
    .filter((runtime): runtime is WatchedRuntime => runtime.screen !== undefined)
    .map((runtime) => ({
      runtime,
      view: runtime.screen.classify(screen, { leastRule: config['watch.hr_min_length'] }),
    }))
  const reading = readings.find(({ view }) => view.state !== 'other') ?? readings[0]
  if (!reading) throw forgeError('bad-argument/screen')
  return reading
}

/** The client in a pane: the one that a hook named, else the one on its terminal device, else the only match. */
function liveIn(
  { pane, neighbours = [] }: Capture,
  runtime: WatchedRuntime,
  binding: Binding | undefined,
): LiveSession | undefined {
  const all = runtime.liveSessions?.() ?? []
  const bound = all.find(({ processId }) => `${processId}` === binding?.processId)
  if (bound) return bound
  const fitting = all.filter(({ processId, tmuxPane, cwd }) => {
    const tty = pane.tty && ifAllowed(() => readlinkSync(`/proc/${processId}/fd/0`))
    if (tty?.startsWith('/dev/') && tty !== '/dev/null') return tty === pane.tty
    if (pane.terminal === 'tmux') return tmuxPane === pane.id
    const fits = (one: Pane): boolean => runtime.screen.ownTitle.test(one.title) && realPath(cwd) === realPath(one.cwd)
    return tmuxPane === undefined && fits(pane) && !neighbours.some(fits)
  })
  return fitting.length === 1 ? fitting[0] : undefined
}

/** Any program can draw the same screen, so what the client reports about itself outweighs what the screen shows. */
function confirmed(view: PaneState, pane: Pane, { screen }: WatchedRuntime, live: LiveSession | undefined): PaneState {
  if (!live) return screen.ownCommand.test(pane.command ?? '') ? view : { state: 'other' }
  if (view.state === 'input' && live.activity !== 'idle')
    return { state: live.activity === 'working' ? 'working' : 'other' }
  const isDisguised = view.state === 'menu' && view.menu.kind === 'question' && live.activity === 'permission'
  return isDisguised ? { state: 'menu', menu: { ...view.menu, kind: 'dialog' } } : view
}

function isCutOff(view: PaneState): boolean {
  return view.state === 'menu' ? view.menu.isCutOff : view.state === 'input' && hasOpenBox(view.said)
}

/** Captures a pane, and more of its scrollback for as long as a box is cut off and there is more. */
export async function takeSnapshot(
  forge: Forge,
  terminals: Terminals,
  ref: PaneRef,
  binding?: Binding,
): Promise<PaneSnapshot> {
  const { config } = forge
  const most = Math.floor(config['watch.max_capture_scrollback_lines'])
  let scrollback = Math.min(Math.floor(config['watch.capture_scrollback_lines']), most)
  for (let length = -1; ; scrollback = Math.min(scrollback + config['watch.capture_escalation_step'], most)) {
    const capture = await terminals.of(ref).capture(ref, scrollback)
    const { pane, screen } = capture
    const { runtime, view } = readScreen(forge, screen)
    if (isCutOff(view) && scrollback < most && screen.text.length > length) {
      length = screen.text.length
      continue
    }
    const live = view.state === 'other' ? undefined : liveIn(capture, runtime, binding)
    const isBound = binding !== undefined && (!live || live.sessionId === binding.sessionId)
    const session = isBound ? { id: binding.sessionId, path: binding.path } : live && runtime.find(live.sessionId)[0]
    const project = (isBound ? binding.project : live?.cwd) ?? pane.cwd
    return { pane, runtime, view: confirmed(view, pane, runtime, live), live, session, project }
  }
}

/** What is to be decided on: the menu, or the conversation above the input box. */
export function boxOf({ view }: PaneSnapshot): string[] {
  if (view.state === 'menu') return renderMenu(view.menu)
  return view.state === 'input' ? view.said : []
}

/** Equal for two snapshots between which nothing that matters has happened. Clocks, hints and the moving logo do not count. */
export function fingerprintOf(snapshot: PaneSnapshot): string {
  const all = boxOf(snapshot)
  const box = snapshot.view.state === 'input' ? all.slice(-snapshot.runtime.screen.lastTurn(all).length - 1) : all
  return JSON.stringify([snapshot.view.state, snapshot.pane.isDiverted, snapshot.live?.sessionId, box.slice(-200)])
}
