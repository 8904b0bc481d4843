import type { ProcessContext } from '@forge/config'

export interface SessionRequest extends ProcessContext {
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
