export interface Command {
  program: string
  args: string[]
  /** Variables to set beside the caller's own. */
  env?: Record<string, string>
}

export interface AskCommand extends Command {
  /** Files that the run leaves although nobody wants them. */
  leftovers?: () => string[]
  /** The reply in what the command printed, or why there is none. */
  read(stdout: string): { reply: string } | { problem: string }
}
