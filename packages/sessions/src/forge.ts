import { devNull } from 'node:os'
import { type Config, loadConfig, type ProcessContext, refuseBadWatchSetting, Workspace } from '@forge/config'
import { Journal, Lineages } from '@forge/history'
import type { Warning } from '@forge/messages'
import { recover, warningOf } from '@forge/messages'
import type { Runtime, SessionFile } from '@forge/runtimes'
import { resolvePath } from '@forge/system'
import { listedReloads } from './listed-reloads.ts'
import { unpacked } from './unpacked.ts'

/** What one call of a use case works with. */
export class Forge extends Workspace {
  readonly config: Config
  /** About Forge's own files. Every report passes them on. */
  readonly warnings: Warning[]
  private knownLineages: Lineages | undefined
  private readonly listings = new Map<Runtime, Map<string, string>>()

  constructor(processContext: ProcessContext, watcherFile?: string, load: typeof loadConfig = loadConfig) {
    super(processContext)
    const { config, warnings } = load(this.home, this.env, watcherFile && resolvePath(watcherFile, this))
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
    if (!this.knownLineages) {
      const journal = new Journal(this.home, this.runtimeNames(), (damage) => this.warn(damage))
      this.knownLineages = new Lineages(journal, () => listedReloads(this, journal))
    }
    return this.knownLineages
  }

  /** Reads the journal again. Call it after taking a lock, since another process may have held that first. */
  freshLineages(): Lineages {
    this.knownLineages = undefined
    this.listings.clear()
    return this.lineages()
  }

  /** The file of the session with this id, wherever it lies in the runtime's folder. That folder is listed once. */
  search(runtime: Runtime, id: string): string | undefined {
    const oldestFirst = (): SessionFile[] => runtime.list().sort((a, b) => a.modifiedMs - b.modifiedMs)
    const paths = this.listings.get(runtime) ?? new Map(oldestFirst().map((file) => [file.id, file.path]))
    this.listings.set(runtime, paths)
    const path = paths.get(id)
    return path && this.skipping(() => unpacked(this, path))
  }
}

/** Throws if any of the watcher's settings is bad. */
export function watcherForge(processContext: ProcessContext, watcherFile?: string): Forge {
  const forge = new Forge(processContext, watcherFile)
  refuseBadWatchSetting(forge.warnings)
  return forge
}

/** For work that needs no setting, and must go on however broken the config is. That is then a warning. */
export function forgeWithAnyConfig(processContext: ProcessContext): Forge {
  return new Forge(processContext, undefined, (home, env) =>
    recover(
      () => loadConfig(home, env),
      (error) => ({ ...loadConfig(devNull, {}), warnings: [warningOf(error)] }),
    ),
  )
}
