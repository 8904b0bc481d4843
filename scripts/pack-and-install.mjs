// Installs Forge in each way that users do, into a scratch folder, for the tests in tests/installed to look at.
// This is the one part of a test run that reaches the registry. It runs npm and the build, and nothing of Forge's.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { cleanEnvironment, scratchFolder } from './isolate.mjs'
import { npm, root, run } from './workspace.mjs'

const REGISTRY_VARIABLES =
  /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|npm_config_(registry|cache|userconfig))$/i

/** A repository of the work tree as it stands, committed or not. */
function snapshot(repository, env) {
  const listed = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root })
  for (const file of listed.toString().split('\0')) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file))
  }
  const git = (...args) => run(['git', ...args], { cwd: repository, env })
  git('init', '--quiet', '--initial-branch=main')
  git('add', '.')
  git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--quiet', '--message=snapshot')
}

export function packAndInstall() {
  const folder = scratchFolder()
  const registry = Object.entries(process.env).filter(([name]) => REGISTRY_VARIABLES.test(name))
  const env = { ...cleanEnvironment(join(folder, 'home')), ...Object.fromEntries(registry) }
  const runNpm = (cwd, ...args) => run([...npm(), ...args, '--loglevel=error'], { cwd, env, stdio: ['ignore', 2, 2] })
  const pack = (from, name, ...flags) => {
    const destination = join(folder, `${name}-tarball`)
    mkdirSync(destination)
    runNpm(from, 'pack', `--pack-destination=${destination}`, ...flags)
    return join(destination, readdirSync(destination)[0])
  }
  const quiet = ['--no-audit', '--no-fund', '--prefer-offline']

  const library = join(folder, 'library')
  mkdirSync(library)
  writeFileSync(join(library, 'package.json'), '{ "type": "module" }\n')
  runNpm(library, 'install', '--offline', ...quiet, pack(join(root, 'packages/core'), 'library', '--ignore-scripts'))

  // Packed from a fresh copy, so that the tarball holds only what `npm pack` builds by itself.
  const repository = join(folder, 'repository')
  snapshot(repository, env)
  runNpm(
    folder,
    'install',
    '--global',
    `--prefix=${join(folder, 'from-git')}`,
    ...quiet,
    `git+${pathToFileURL(repository)}`,
  )
  runNpm(folder, 'install', '--global', `--prefix=${join(folder, 'from-tarball')}`, ...quiet, pack(repository, 'cli'))
  return folder
}
