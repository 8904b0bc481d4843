import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Forge } from '@forge/core/watch'
import { providerSettings } from '@forge/runtimes'
import { SCHEMA } from './answer.ts'
import type { Launch } from './launch.ts'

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
  'sleep_tool',
  'unbounded_connection_retries',
]
const LOCKED = [
  '--skip-git-repo-check',
  '--ephemeral',
  '--ignore-user-config',
  '--ignore-rules',
  '-s',
  'read-only',
  '--color',
  'never',
]

/** One answer from Codex, with its user's config, MCP servers, hooks and nearly all tools left out. */
export async function askCodex(forge: Forge, prompt: string, folder: string, launch: Launch): Promise<string> {
  const program = forge.config['watch.codex_binary']
  const version = /\d+\.\d+\.\d+/.exec(await launch({ program, args: ['--version'] }, ''))?.[0] ?? '0'
  const settings = [
    ...['approval_policy=never', 'web_search=disabled', 'project_doc_max_bytes=0', 'analytics.enabled=false'],
    ...FEATURES_OFF.map((name) => `features.${name}=false`),
    // This removes the subagent tools, and older versions exit on it.
    ...(version.localeCompare('0.177', 'en', { numeric: true }) >= 0 ? ['agents.enabled=false'] : []),
    ...providerSettings(dirname(forge.runtimeNamed('codex').root)),
  ]
  const [schema, answer] = [join(folder, 'schema.json'), join(folder, 'answer.json')]
  writeFileSync(schema, JSON.stringify(SCHEMA))
  writeFileSync(answer, '')
  const files = ['-C', folder, '--output-schema', schema, '-o', answer]
  await launch(
    { program, args: ['exec', ...LOCKED, ...settings.flatMap((setting) => ['-c', setting]), ...files, '-'] },
    prompt,
  )
  return readFileSync(answer, 'utf8')
}
