// Measures the daemon over 50 panes of a real tmux: what it uses while idle, and how soon an event leads to keys.
import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { prompt, reply, Scratch, screenNamed, session, standIn, Terminal, until } from '@forge/testkit'
import { markdownTable, median, quantile, target } from '../statistics.ts'

const PANES = 50
const EVENTS = 20
/** One default interval, so that it holds one poll. */
const IDLE_SECONDS = 180

const scratch = new Scratch()
const source = scratch.place(session(prompt('go'), reply('Split it?')))
const screens = {
  idle: screenNamed('input-after-question').replace(/Should I.*/, 'It is done.'),
  input: screenNamed('input-after-question'),
  menu: screenNamed('menu-ask-single'),
}

/** A pane whose program has Claude Code's name and screen, and makes a file when the first key comes. */
function open(kind: keyof typeof screens, name: string): Terminal {
  const screen = scratch.write(`${name}.screen`, `${screens[kind].trimEnd()}\x1b[2A\x1b[3G`)
  const wait = `stty raw -echo; read -n 1; : > ${name}.key; read -t 999 -N 999`
  return new Terminal(scratch, ['bash', '-c', `cat '${screen}'; exec -a claude bash -c '${wait}'`], scratch.env, {
    watchable: true,
  })
}

/** Processor time of a process and the children that it has waited for. */
function secondsUsedBy(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? []
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0)
  return ticks / Number(execFileSync('getconf', ['CLK_TCK']))
}

async function eventToKeys(kind: 'input' | 'menu', name: string, server: number): Promise<number> {
  const terminal = open(kind, name)
  await terminal.shows(/❯/)
  const socket = join(scratch.home, 'tmp', `tmux-${process.getuid?.()}`, 'default')
  const event =
    kind === 'menu'
      ? { hook_event_name: 'PermissionRequest', tool_name: 'AskUserQuestion' }
      : { hook_event_name: 'Stop' }
  const began = Date.now()
  await scratch.run([process.execPath, Scratch.hook, 'claude'], {
    env: { TMUX: `${socket},${server},0`, TMUX_PANE: terminal.pane },
    input: JSON.stringify({ session_id: source.id, transcript_path: source.path, cwd: scratch.cwd, ...event }),
  })
  const key = join(scratch.cwd, `${name}.key`)
  await until(() => existsSync(key))
  return statSync(key).mtimeMs - began
}

standIn(scratch, 'decider', `echo '{"action": "key", "value": "2"}'`)
scratch.write(join(scratch.forgeHome, 'config.toml'), '[watch]\ndecider_command = "decider"\n')
const terminals = Array.from({ length: PANES }, (_, index) => open('idle', `idle-${index}`))
try {
  const server = Number((await scratch.run(['tmux', 'display-message', '-p', '#{pid}'])).stdout)
  const { panes } = (await scratch.forge('watch', '--once', '--json')).json
  await scratch.forge('watch', 'on', '--all')
  const { pid } = (await scratch.forge('daemon', 'start', '--json')).json
  const used = (): number => secondsUsedBy(pid) + secondsUsedBy(server)
  await pause(10_000)
  const before = used()
  await pause(IDLE_SECONDS * 1000)
  const share = (used() - before) / IDLE_SECONDS

  const times = { input: [] as number[], menu: [] as number[] }
  for (let round = 0; round < EVENTS; round++) {
    for (const kind of ['input', 'menu'] as const) times[kind].push(await eventToKeys(kind, `${kind}-${round}`, server))
  }
  console.log(`Idle over ${PANES} panes, tmux included: ${(share * 100).toFixed(2)}% of a core\n`)
  const rows = Object.entries(times).map(([kind, all]) => [
    kind,
    ...[median(all), quantile(all, 1)].map((ms) => `${ms.toFixed(0)} ms`),
  ])
  console.log(`${markdownTable(['From the hook to the first key', 'Median', 'Slowest'], rows)}\n`)
  target(
    'every pane is taken for a waiting agent',
    panes.filter(({ state }: { state: string }) => state === 'input').length === PANES,
  )
  target('an idle daemon uses under 1% of a core', share < 0.01)
  target('an event leads to keys in under 1 s', quantile([...times.input, ...times.menu], 1) < 1000)
} finally {
  await scratch.forge('daemon', 'stop')
  await terminals[0]?.close()
}
