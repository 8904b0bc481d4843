import { homedir } from 'node:os'
import { join } from 'node:path'
import { Lineages, readJournal } from '@forge/history'
import { type Runtime, runtimesFor } from '@forge/runtimes'
import type { Warning } from '@forge/transcript'
import { type Config, loadConfig } from './config/load.ts'
import { realPath, resolvePath } from './paths.ts'
import type { Surroundings } from './request.ts'

/** What one call of a use case works with. */
export class Forge {
  readonly cwd: string
  readonly userHome: string
  /** `$FORGE_HOME`. */
  readonly home: string
  readonly config: Config
  readonly runtimes: Runtime[]
  /** About Forge's own files. Every report passes them on. */
  readonly warnings: Warning[] = []
  private journal: Lineages | undefined

  constructor({ cwd = process.cwd(), env = process.env }: Surroundings) {
    this.cwd = realPath(cwd)
    this.userHome = (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir()
    this.home = env.FORGE_HOME ? resolvePath(env.FORGE_HOME, this) : join(this.userHome, '.forge-reload')
    this.runtimes = runtimesFor({ env, home: this.userHome })
    const { config, warnings } = loadConfig(this.home, env)
    this.config = config
    this.warnings.push(...warnings)
  }

  lineages(): Lineages {
    if (!this.journal) {
      const { reloads, warnings } = readJournal(this.home)
      this.journal = new Lineages(reloads)
      this.warnings.push(...warnings)
    }
    return this.journal
  }
}
