import type { Workspace } from '@forge/config'
import { type PaneRef, paneIn } from '@forge/history'
import { excerpt, say } from '@forge/messages'
import { isOnPath, runProgram } from '@forge/system'
import { keyOf, type Pane, type Run, type Terminal } from './terminal.ts'
import { tmux } from './tmux.ts'
import { wezterm } from './wezterm.ts'

const TIMEOUT_MS = 5000

const NOT_RUNNING = /no server running|error connecting to .*No such file|failed to connect/

type Name = PaneRef['terminal']

/** The terminals that are known to run: each one's default, the caller's own, and any that a hook has named. */
export class Terminals {
  private readonly drivers: Record<Name, Terminal>
  private readonly sockets: Record<Name, Set<string>> = { tmux: new Set(), wezterm: new Set() }

  constructor(
    private readonly workspace: Workspace,
    signal: AbortSignal = new AbortController().signal,
  ) {
    const runner =
      (program: Name): Run =>
      async (args, { input, env } = {}) => {
        const ran = await runProgram(
          { program, args, env },
          { cwd: workspace.userHome, env: workspace.env, timeoutMs: TIMEOUT_MS, input, signal },
        )
        if (ran.code === 0) return ran.stdout
        const output = excerpt(ran.stderr)
        throw new Error(say(ran.code === null ? 'watch/no-answer' : 'watch/program-failed', { program, output }))
      }
    this.drivers = { tmux: tmux(runner('tmux')), wezterm: wezterm(runner('wezterm')) }
    const own = paneIn(workspace.env)
    if (own) this.learn(own)
  }

  of({ terminal }: PaneRef): Terminal {
    return this.drivers[terminal]
  }

  learn({ terminal, socket }: PaneRef): void {
    if (socket) this.sockets[terminal].add(socket)
  }

  /** A terminal that is not running has no panes. Nor has one that fails, and `problems` says why. */
  async list(): Promise<{ panes: Pane[]; problems: string[] }> {
    const problems: string[] = []
    const on = (name: Name, socket: string): Promise<Pane[]> =>
      this.drivers[name].list(socket).catch((error: Error) => {
        if (!NOT_RUNNING.test(error.message)) problems.push(error.message)
        return []
      })
    const of = async (name: Name): Promise<Pane[]> => {
      if (!isOnPath(name, this.workspace.env)) return []
      const named = (await Promise.all([...this.sockets[name]].map((socket) => on(name, socket)))).flat()
      // WezTerm does not say which socket its default is, so the same panes would be listed under two names.
      return name === 'wezterm' && named.length > 0 ? named : [...named, ...(await on(name, ''))]
    }
    const panes = (await Promise.all([of('tmux'), of('wezterm')])).flat()
    return { panes: [...new Map(panes.map((pane) => [keyOf(pane), pane])).values()], problems }
  }
}
