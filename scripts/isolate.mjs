// Forge edits an agent's sessions, and the tests run real clients, so neither may ever meet the developer's own.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { run } from './workspace.mjs'

const SYSTEM_PATH = ['/usr/bin', '/bin', '/usr/sbin', '/sbin', '/opt/homebrew/bin', '/usr/local/bin']

/** A prefix that gives a command a network with only loopback in it, where the system allows that. */
function privateNetwork(env) {
  const flags = process.getuid?.() === 0 ? '-n' : '-rn'
  const prefix = ['unshare', flags, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh']
  if (spawnSync(prefix[0], [...prefix.slice(1), 'true'], { env }).status === 0) return prefix
  console.error(
    'This system cannot make a private network, so the run has only a scratch home and a clean environment.',
  )
  return []
}

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'forge-')))
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function cleanEnvironment(home) {
  const temporary = join(home, 'tmp')
  mkdirSync(temporary, { recursive: true })
  const { CI, SystemRoot, ComSpec, PATHEXT, PATH } = process.env
  const system = process.platform === 'win32' ? [PATH] : SYSTEM_PATH
  return {
    ...{ CI, SystemRoot, ComSpec, PATHEXT },
    ...{ HOME: home, USERPROFILE: home, TMPDIR: temporary, TEMP: temporary, TMUX_TMPDIR: temporary },
    PATH: [dirname(process.execPath), ...system].join(delimiter),
    LANG: 'C.UTF-8',
    FORGE_ISOLATED: '1',
  }
}

/** Runs a command with a scratch home, a clean environment, its own tmux socket folder and only loopback. */
export function runIsolated(command, { env: extra, ...options } = {}) {
  const env = { ...cleanEnvironment(scratchFolder()), ...extra }
  run([...privateNetwork(env), ...command], { ...options, env })
}
