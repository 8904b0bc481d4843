import { join } from 'node:path'

/** From a command's bundle, in a clone and in an installed package alike. */
export const PACKAGE: string = join(__dirname, '..', '..', '..', '..')

/** The timeline's built script and style. */
export const PAGE_FILES: string = join(PACKAGE, 'apps', 'timeline', 'dist')

export const SCRIPTS = {
  cli: join(PACKAGE, 'apps', 'cli', 'dist', 'forge.cjs'),
  daemon: join(PACKAGE, 'apps', 'daemon', 'dist', 'forge-daemon.cjs'),
  hook: join(PACKAGE, 'apps', 'hook', 'dist', 'forge-hook.cjs'),
}
