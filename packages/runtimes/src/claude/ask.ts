import type { Command } from '@forge/system'
import type { Decider } from '../capabilities.ts'
import { readResult } from '../result-event.ts'
import type { AskCommand } from '../runtime.ts'

// Another Stop hook could carry the run on, and its last words would be taken for the reply.
const NO_HOOKS = ['--settings', '{"disableAllHooks":true}']
const ALONE = ['--tools', '', '--strict-mcp-config', '--no-session-persistence', ...NO_HOOKS]

export const CLAUDE_DECIDER: Decider = { program: 'claude', ask: (prompt, { run }) => run(['-p', ...ALONE], prompt) }

export function askCommand({ program, args }: Command): AskCommand {
  return {
    program,
    args: ['-p', ...args, '--fork-session', ...ALONE, '--output-format', 'stream-json', '--verbose'],
    // Compacting first would have the agent write from a summary, which is what a handoff is there to avoid.
    env: { DISABLE_AUTO_COMPACT: '1' },
    read: readResult,
  }
}
