// Runs the workspace's tools on a machine that has only Node and npm.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('..', import.meta.url))
export const manifest = JSON.parse(readFileSync(`${root}package.json`, 'utf8'))

/** Runs a program, and ends this process with its exit code if it fails. */
export function run([program, ...args], options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options })
  if (error) console.error(`Cannot run ${program}: ${error.message}`)
  if (status !== 0) process.exit(status ?? 1)
}

export function npm() {
  return /npm-cli\.js$/.test(process.env.npm_execpath ?? '') ? [process.execPath, process.env.npm_execpath] : ['npm']
}

// The flags of an outer `npm install -g` or `npm pack --json` arrive as variables, and must not reach the inner run.
const OUTER_FLAGS = /^npm_config_(global|location|force|omit|include|dry_run|json|save|package_lock_only)$/i

/** The pinned pnpm, through npm's cache. `npm exec` also puts it on the PATH, where turbo looks for it. */
export function pnpm(...args) {
  const inherited = Object.entries(process.env).filter(([name]) => !OUTER_FLAGS.test(name))
  const env = { ...Object.fromEntries(inherited), FORGE_BOOTSTRAP: '1', TURBO_TELEMETRY_DISABLED: '1' }
  const exec = ['exec', '--yes', '--prefer-offline', `--package=${manifest.packageManager}`, '--', 'pnpm']
  // Progress goes to stderr, so that stdout holds only what the command itself prints.
  run([...npm(), ...exec, ...args], { env, stdio: ['ignore', 2, 2] })
}

/** The real clients are several hundred megabytes, so only what runs them fetches them. */
export function install({ clients = false } = {}) {
  const filter = clients ? [] : ['--filter=!@forge/clients']
  pnpm(
    'install',
    '--frozen-lockfile',
    '--prod=false',
    '--config.confirmModulesPurge=false',
    '--loglevel=warn',
    ...filter,
  )
}

export function build(...packages) {
  pnpm('exec', 'turbo', 'run', 'build', ...packages.map((name) => `--filter=${name}`))
}

export function buildCommands() {
  build('@forge/cli', '@forge/hook', '@forge/daemon', '@forge/timeline')
}
