import { say } from '@forge/messages'
import type { Forge } from '@forge/sessions'
import { type Command, runProgram, steadyMs } from '@forge/system'

/** Runs one of a decider's programs, and gives what it printed. */
export type Launch = (command: Command & { shell?: boolean }, input: string) => Promise<string>

const PANE_VARIABLES = /^(TMUX|TMUX_PANE|WEZTERM_PANE)$/

/** All runs share one time limit. A failure never quotes stderr, where Codex repeats the prompt and so the screen. */
export function launcher(forge: Forge, cwd: string, signal: AbortSignal): Launch {
  const seconds = forge.config['watch.codex_timeout_seconds']
  const deadline = steadyMs() + seconds * 1000
  // A decider must not look as if it ran in a watched pane, or inside the session that started the daemon.
  const hidden = [PANE_VARIABLES, ...forge.runtimes.map(({ sessionVariables }) => sessionVariables)]
  const env = Object.fromEntries(
    Object.entries(forge.env).filter(([name]) => !hidden.some((names) => names.test(name))),
  )
  return async ({ shell, ...command }, input) => {
    const timeoutMs = deadline - steadyMs()
    const { code, stdout } = await runProgram(command, { cwd, env, input, shell, signal, timeoutMs })
    if (code !== 0)
      throw new Error(code === null ? say('watch/decider-slow', { seconds }) : say('ask/exited', { code }))
    return stdout
  }
}
