export type Environment = Readonly<Record<string, string | undefined>>

export interface Command {
  program: string
  args: string[]
  /** Variables to set beside the caller's own. */
  env?: Record<string, string>
}
