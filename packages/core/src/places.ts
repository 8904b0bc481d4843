import { homedir } from 'node:os'
import { join, relative } from 'node:path'
import { type Runtime, runtimesFor } from '@forge/runtimes'
import { ForgeError } from '@forge/transcript'
import { realPath, resolvePath } from './paths.ts'
import type { Environment, Surroundings } from './request.ts'

/** Where things are. It reads no file, so it serves even when the config is broken. */
export class Places {
  readonly cwd: string
  readonly env: Environment
  readonly userHome: string
  /** `$FORGE_HOME`. */
  readonly home: string
  readonly runtimes: Runtime[]

  constructor({ cwd = process.cwd(), env = process.env }: Surroundings) {
    this.cwd = realPath(cwd)
    this.env = env
    this.userHome = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
    this.home = env.FORGE_HOME ? resolvePath(env.FORGE_HOME, this) : join(this.userHome, '.forge-reload')
    this.runtimes = runtimesFor({ env, home: this.userHome })
  }

  /** The runtime whose session this file is. */
  runtimeAt(path: string): Runtime {
    return this.runtimes.find(({ root }) => !relative(root, path).startsWith('..')) ?? (this.runtimes[0] as Runtime)
  }

  runtimeNamed(name: string): Runtime {
    const runtime = this.runtimes.find((candidate) => candidate.name === name.trim().toLowerCase())
    if (runtime) return runtime
    const names = this.runtimes.map((known) => known.name).join(', ')
    throw new ForgeError('bad-argument', `Forge knows no runtime "${name}". Name one of: ${names}.`, { kind: 'usage' })
  }
}
