import { type Config, loadConfig, type ProcessContext, refuseBadWatchSetting, Workspace } from '@forge/config'
import { Lineages, readJournal } from '@forge/history'
import type { Warning } from '@forge/messages'
import { resolvePath } from '@forge/system'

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

  lineages(): Lineages {
    if (!this.journal) {
      const { reloads, warnings } = readJournal(this.home)
      this.journal = new Lineages(reloads)
      this.warnings.push(...warnings)
    }
    return this.journal
  }

  /** As they are now. Under a lock, since another process may have won it first. */
  freshLineages(): Lineages {
    this.journal = new Lineages(readJournal(this.home).reloads)
    return this.journal
  }
}

/** One whose `watch` settings are all valid. */
export function watcherForge(processContext: ProcessContext, watcherFile?: string): Forge {
  const forge = new Forge(processContext, watcherFile)
  refuseBadWatchSetting(forge.warnings)
  return forge
}
