import type { PaneRef } from '@forge/history'
import type { Screen } from '@forge/pane'

export interface Pane extends PaneRef {
  cwd: string
  title: string
  /** The foreground command, where the terminal tells it. */
  command: string | undefined
  tty: string | undefined
  /** Keys would go elsewhere: the person is scrolling in it, or it shares its input with other panes. */
  isDiverted: boolean
}

export interface Capture {
  pane: Pane
  screen: Screen
  /** The terminal's other panes, where it gives no foreground command to tell them apart by. */
  neighbours?: Pane[]
}

export type Key = 'enter' | 'right' | 'down'

/** Every call fails, within seconds, when the terminal is gone or hangs. */
export interface Terminal {
  list(socket: string): Promise<Pane[]>
  /** The pane as it is now, with escapes and this many lines of scrollback. */
  capture(ref: PaneRef, scrollback: number): Promise<Capture>
  type(ref: PaneRef, text: string): Promise<void>
  press(ref: PaneRef, key: Key): Promise<void>
  /** Shows the person a line, and sends nothing to the program. */
  notice(pane: Pane, text: string): Promise<void>
}

/** Runs the terminal's own command, and gives what it printed. */
export type Run = (args: string[], options?: { input?: string; env?: Record<string, string> }) => Promise<string>

export function keyOf({ terminal, socket, server, id }: PaneRef): string {
  return [terminal, socket, server, id].join(':')
}

/** `18` and `%18` name the same pane. */
export function isNamed({ id }: Pick<PaneRef, 'id'>, names: readonly string[]): boolean {
  return names.some((name) => name.trim().replace(/^%/, '') === id.replace(/^%/, ''))
}
