import type { Environment } from '@forge/system'

/** Where a call takes place. `cwd` and `env` default to the process's own. */
export interface ProcessContext {
  /** The project's folder, and the base of relative paths. */
  cwd?: string
  /** Read for `HOME`, `FORGE_HOME`, `FORGE_<SECTION>_<KEY>` and each runtime's own variables. */
  env?: Environment
  /** Looks at this runtime alone: `claude`, `codebuddy`, `workbuddy` or `codex`. */
  runtime?: string
}
