import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { prompt, reply, Scratch, screenNamed, session, standIn, until, WezTerm } from '@forge/testkit'
import { onTestFinished } from 'vitest'
import { watch } from '../src/index.ts'

export const QUESTION = screenNamed('input-after-question')
export const WORKING = screenNamed('working-thinking')
export const saying = (words) => QUESTION.replace('Should I go ahead and split it?', () => words)
export const answers = (action, value = null) => `printf %s '${JSON.stringify({ action, value })}'`

/** Claude Code in pane 1 of a stand-in WezTerm, and a decider that is a line of shell. */
export function watched(decider = answers('text', 'Yes, split it'), settings = {}) {
  const scratch = new Scratch('my 项目')
  const wezterm = new WezTerm(scratch)
  const source = scratch.place(
    session(prompt('FIRST REQUEST'), reply('ok'), prompt('CURRENT REQUEST'), reply('Split it?')),
  )
  const register = (fields = {}) =>
    scratch.write(
      join(scratch.claudeHome, 'sessions', `${process.pid}.json`),
      JSON.stringify({
        pid: process.pid,
        sessionId: source.id,
        cwd: scratch.cwd,
        kind: 'interactive',
        status: 'idle',
        ...fields,
      }),
    )
  register()
  const asked = join(scratch.home, 'asked')
  standIn(scratch, 'decider', `input=$(cat); printf '%s\\n' "$input" >> '${asked}'\n${decider}`)
  const configure = (more = {}) => {
    const all = { decider_command: 'decider', socket_port: 0, ...settings, ...more }
    const lines = Object.entries(all).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
    scratch.write(join(scratch.forgeHome, 'config.toml'), ['[watch]', ...lines].join('\n'))
  }
  configure()

  const log = []
  const logs = (pattern, times = 1) =>
    until(
      () => log.filter((line) => pattern.test(line)).length >= times,
      () => `${pattern} in\n${log.join('\n')}`,
    )
  async function start(request = { answerAll: true }) {
    const stopping = new AbortController()
    const starts = log.filter((line) => line.startsWith('started')).length
    const running = watch({ ...scratch.at, ...request, signal: stopping.signal, log: (line) => log.push(line) })
    const stop = () => {
      stopping.abort()
      return running
    }
    onTestFinished(stop)
    await Promise.race([running, logs(/^started/, starts + 1)])
    return stop
  }
  /** Runs the real hook, as the client in a pane would. */
  const hook = (pane, payload = { hook_event_name: 'Stop' }) =>
    scratch.run([process.execPath, Scratch.hook, 'claude'], {
      env: { WEZTERM_PANE: `${pane}`, CLAUDE_PID: `${process.pid}` },
      input: JSON.stringify({ session_id: source.id, transcript_path: source.path, cwd: scratch.cwd, ...payload }),
    })
  const questions = () =>
    existsSync(asked)
      ? readFileSync(asked, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : []
  return { scratch, wezterm, source, register, configure, log, logs, start, hook, questions }
}
