import { type Config, loadConfig, type ProcessContext, refuseBadWatchSetting, Workspace } from '@forge/config'
import { Lineages, readJournal } from '@forge/history'
import type { Warning } from '@forge/messages'
import { recover, warningOf } from '@forge/messages'
import { resolvePath } from '@forge/system'
import { listedReloads } from './listed-reloads.ts'

/** What one call of a use case works with. */
export class Forge extends Workspace {
  readonly config: Config
  /** About Forge's own files. Every report passes them on. */
  readonly warnings: Warning[]
  private journal: Lineages | undefined

  constructor(processContext: ProcessContext, watcherFile?: string) {
    super(processContext)
    const { config, warnings } = loadConfig(this.home, this.env, watcherFile && resolvePath(watcherFile, this))
    this.config = config
    this.warnings = warnings
  }

  /** Adds each warning that is not there yet. */
  warn(...warnings: Warning[]): undefined {
    this.warnings.push(...warnings.filter(({ message }) => this.warnings.every((known) => known.message !== message)))
  }

  /** Reads a session with `read`. If its file is unreadable or damaged, that is a warning, and there is no result. */
  skipping<T>(read: () => T): T | undefined {
    return recover(read, (error) => this.warn(warningOf(error, 'session-skipped')))
  }

  lineages(): Lineages {
    if (!this.journal) {
      const { reloads, warnings } = readJournal(this.home)
      this.journal = new Lineages(reloads, (journal) => listedReloads(this, journal))
      this.warn(...warnings)
    }
    return this.journal
  }

  /** Reads the journal again. Call it after taking a lock, since another process may have held that first. */
  freshLineages(): Lineages {
    this.journal = undefined
    return this.lineages()
  }
}

/** Throws if any of the watcher's settings is bad. */
export function watcherForge(processContext: ProcessContext, watcherFile?: string): Forge {
  const forge = new Forge(processContext, watcherFile)
  refuseBadWatchSetting(forge.warnings)
  return forge
}
