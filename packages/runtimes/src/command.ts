import type { Command } from '@forge/system'

export interface AskCommand extends Command {
  /** Files that the run leaves although nobody wants them. */
  leftovers?: () => string[]
  /** The reply in what the command printed, or why there is none. */
  read(stdout: string): { reply: string } | { problem: string }
}
