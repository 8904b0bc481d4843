import { say } from '@forge/messages'
import type { Forge } from '@forge/sessions'
import { runProgram } from '@forge/system'
import type { PaneSnapshot } from './pane-snapshot.ts'
import type { Terminal } from './terminals/terminal.ts'

/** Shows a notice, and runs `watch.notify`. That gets the details in variables, so they never become shell code. */
export async function tellPerson(
  { config, env, userHome }: Forge,
  terminal: Terminal,
  { pane, project }: PaneSnapshot,
  reason: string,
  signal: AbortSignal,
): Promise<void> {
  const notice = say('watch/notice', { pane: pane.id, reason }).replace(/[\p{Cc}\p{Cf}]/gu, ' ')
  // With no client attached, tmux has nowhere to show it.
  await terminal.notice(pane, notice).catch(() => undefined)
  if (!config['watch.notify']) return
  const facts = { FORGE_NOTICE: notice, FORGE_PANE: pane.id, FORGE_PROJECT: project }
  const { code } = await runProgram(
    { program: config['watch.notify'], args: [], env: facts },
    { cwd: userHome, env, shell: true, timeoutMs: 10_000, signal },
  )
  if (code !== 0) throw new Error(say('watch/notify-failed', { code }))
}
