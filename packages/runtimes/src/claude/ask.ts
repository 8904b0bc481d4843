import type { Command } from '@forge/system'
import type { AskCommand } from '../command.ts'
import { readResult } from '../result-event.ts'

export function askCommand({ program, args }: Command): AskCommand {
  const unsaved = ['--fork-session', '--no-session-persistence']
  const noTools = ['--tools', '', '--strict-mcp-config']
  // Another Stop hook could carry the run on, and its last words would be taken for the reply.
  const noHooks = ['--settings', '{"disableAllHooks":true}']
  return {
    program,
    args: ['-p', ...args, ...unsaved, ...noTools, ...noHooks, '--output-format', 'stream-json', '--verbose'],
    // Compacting first would have the agent write from a summary, which is what a handoff is there to avoid.
    env: { DISABLE_AUTO_COMPACT: '1' },
    read: readResult,
  }
}
