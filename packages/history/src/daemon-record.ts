import type { Environment } from '@forge/system'
import { runningInstance } from './instance.ts'

export const DAEMON = 'daemon'

export interface DaemonRecord {
  pid: number
  startedAt: string
  /** Absent while it starts. With no socket it has no `address`. */
  isReady?: boolean
  address?: { host: string; port: number; token: string }
}

/** One pane of one running terminal. */
export interface PaneRef {
  terminal: 'tmux' | 'wezterm'
  /** Empty for the terminal's default socket. */
  socket: string
  /** Pane ids start again when a tmux server does, on the same socket. */
  server: string
  id: string
}

/** The watcher, whether it runs in the background or as `forge watch`. */
export function runningDaemon(home: string): DaemonRecord | undefined {
  return runningInstance(home, DAEMON)
}

/** The pane that a process runs in. Inside tmux inside WezTerm, that is tmux's. */
export function paneIn(env: Environment): PaneRef | undefined {
  const [, socket, server] = /^(.*),(\d+),-?\d+$/.exec(env.TMUX ?? '') ?? []
  if (socket && server && env.TMUX_PANE) return { terminal: 'tmux', socket, server, id: env.TMUX_PANE }
  return env.WEZTERM_PANE
    ? { terminal: 'wezterm', socket: env.WEZTERM_UNIX_SOCKET ?? '', server: '', id: env.WEZTERM_PANE }
    : undefined
}
