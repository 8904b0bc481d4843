export type Environment = Readonly<Record<string, string | undefined>>

/** Where a call takes place. `cwd` and `env` default to the process's own. */
export interface Surroundings {
  /** The project's folder, and the base of relative paths. */
  cwd?: string
  /** Read for `HOME`, `FORGE_HOME`, `FORGE_<SECTION>_<KEY>` and each runtime's own variables. */
  env?: Environment
  /** Looks at this runtime alone: `claude`, `codebuddy`, `workbuddy` or `codex`. */
  runtime?: string
}

export interface SessionRequest extends Surroundings {
  /** An id, a unique prefix or a path. Left out: the session that the caller runs in, else this project's latest. */
  session?: string
}

export interface SessionRef {
  id: string
  path: string
}

/** How to go on with a session: run `program` with `args` in `cwd`, with any `env` set as well. */
export interface Resume {
  program: string
  args: string[]
  cwd: string
  env?: Record<string, string>
}
