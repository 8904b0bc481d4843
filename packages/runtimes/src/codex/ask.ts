import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseObject, stringOf } from '@forge/system'
import type { Decider } from '../capabilities.ts'
import { objectAt } from '../records.ts'
import type { AskCommand, Route } from '../runtime.ts'
import { providerSettings } from './decider-provider.ts'
import { configFlags, modelFlags, profileFlags } from './flags.ts'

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

const TOOLLESS = [
  ...FEATURES_OFF.map((name) => `features.${name}=false`),
  'approval_policy=never',
  'web_search=disabled',
]

const ALONE = ['--skip-git-repo-check', '--ephemeral', '--ignore-user-config', '--ignore-rules', '-s', 'read-only']

function read(stdout: string): ReturnType<AskCommand['read']> {
  const events = stdout.split('\n').map((line) => parseObject(line) ?? {})
  const failure = events.find(({ type }) => type === 'turn.failed')
  const replies = events.map((event) => objectAt(event, 'item')).filter(({ type }) => type === 'agent_message')
  if (!failure && replies.length > 0) return { reply: replies.map(({ text }) => text).join('\n') }
  return { problem: stringOf(objectAt(failure ?? {}, 'error').message) ?? '' }
}

/** Not every tool can be taken from Codex, so the run is also read-only, and nothing can be approved in it. */
export function askCommand(sessionId: string, route: Route): AskCommand {
  const settings = [
    ...TOOLLESS,
    'notify=[]',
    // Compacting first would have the agent write from a summary, which is what a handoff is there to avoid.
    'model_auto_compact_token_limit=1000000000',
  ]
  const fork = [
    'fork',
    '--skip-git-repo-check',
    '--ephemeral',
    '--json',
    ...configFlags(settings),
    ...modelFlags(route),
  ]
  return {
    program: 'codex',
    args: ['exec', '--sandbox', 'read-only', ...profileFlags(route), ...fork, sessionId, '-'],
    read,
  }
}

function deciderSettings(version: string): string[] {
  return [
    ...TOOLLESS,
    ...['features.sleep_tool=false', 'features.unbounded_connection_retries=false', 'project_doc_max_bytes=0'],
    // Offline, sending these holds the exit up for five seconds.
    'analytics.enabled=false',
    // This removes the subagent tools, and older versions exit on it.
    ...(version.localeCompare('0.177', 'en', { numeric: true }) >= 0 ? ['agents.enabled=false'] : []),
  ]
}

/** The user's config, MCP servers and hooks are left out. */
export function codexDecider(home: string): Decider {
  return {
    program: 'codex',
    async ask(prompt, { schema, folder, run }): Promise<string> {
      const { settings, env } = providerSettings(home)
      const version = /\d+\.\d+\.\d+/.exec(await run(['--version'], ''))?.[0] ?? '0'
      const [schemaPath, answerPath] = [join(folder, 'schema.json'), join(folder, 'answer.json')]
      writeFileSync(schemaPath, JSON.stringify(schema))
      writeFileSync(answerPath, '')
      const files = ['-C', folder, '--output-schema', schemaPath, '-o', answerPath]
      await run(
        [
          'exec',
          ...ALONE,
          '--color',
          'never',
          ...configFlags([...deciderSettings(version), ...settings]),
          ...files,
          '-',
        ],
        prompt,
        env,
      )
      return readFileSync(answerPath, 'utf8')
    },
  }
}
