import { parseObject, stringOf } from '@forge/transcript'
import type { AskCommand } from '../command.ts'
import { objectAt } from '../records.ts'

const FEATURES_OFF = [
  'hooks',
  'shell_tool',
  'unified_exec',
  'multi_agent',
  'goals',
  'apps',
  'plugins',
  'memories',
  'image_generation',
  'view_image',
]

function read(stdout: string): ReturnType<AskCommand['read']> {
  const events = stdout.split('\n').map((line) => parseObject(line) ?? {})
  const failure = events.find(({ type }) => type === 'turn.failed')
  const replies = events.map((event) => objectAt(event, 'item')).filter(({ type }) => type === 'agent_message')
  if (!failure && replies.length > 0) return { reply: replies.map(({ text }) => text).join('\n') }
  return { problem: stringOf(objectAt(failure ?? {}, 'error').message) ?? '' }
}

/** Not every tool can be taken from Codex, so the run is also read-only, and nothing can be approved in it. */
export function askCommand(sessionId: string): AskCommand {
  const settings = [
    ...FEATURES_OFF.map((name) => `features.${name}=false`),
    ...['approval_policy=never', 'web_search=disabled', 'notify=[]'],
    // Compacting first would have the agent write from a summary, which is what a handoff is there to avoid.
    'model_auto_compact_token_limit=1000000000',
  ]
  const fork = [
    'fork',
    '--skip-git-repo-check',
    '--ephemeral',
    '--json',
    ...settings.flatMap((setting) => ['-c', setting]),
  ]
  return { program: 'codex', args: ['exec', '--sandbox', 'read-only', ...fork, sessionId, '-'], read }
}
