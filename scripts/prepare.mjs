// Builds the commands for `npm pack` and for an install from git.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { buildCommands, install, manifest, root } from './workspace.mjs'

const { env } = process

// `npm install -g git+…` passes --global on to its inner install, which replaces the destination with a link to the
// temporary clone. npm then reports success and deletes the clone. This puts a real folder back.
function repairGlobalLink() {
  if (!basename(root).startsWith('git-clone') || !env.npm_config_global_prefix) return
  const lib = process.platform === 'win32' ? '' : 'lib'
  const destination = join(env.npm_config_global_prefix, lib, 'node_modules', manifest.name)
  if (!existsSync(destination) || !lstatSync(destination).isSymbolicLink()) return
  if (realpathSync(destination) !== realpathSync(root)) return
  unlinkSync(destination)
  mkdirSync(destination)
}

const byPnpmInstall = env.npm_config_user_agent?.startsWith('pnpm/') && env.npm_command === 'install'
// An install from git runs this twice, and marks the first run with _PACOTE_NO_PREPARE_.
if (!env.FORGE_BOOTSTRAP && !env._PACOTE_NO_PREPARE_ && !byPnpmInstall) {
  install()
  buildCommands()
  repairGlobalLink()
}
