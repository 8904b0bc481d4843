import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Forge } from '@forge/core/watch'
import type { Warning } from '@forge/messages'
import { isOnPath } from '@forge/setup'
import { type Answer, answerIn } from './answer.ts'
import { askCodex } from './codex.ts'
import { launcher } from './launch.ts'
import { promptFor, type Question } from './question.ts'

const CLAUDE = [
  '-p',
  '--tools',
  '',
  '--strict-mcp-config',
  '--no-session-persistence',
  '--settings',
  '{"disableAllHooks":true}',
]

export function deciderOf({ config, env }: Forge): 'command' | 'codex' | 'claude' {
  if (config['watch.decider_command']) return 'command'
  if (config['watch.decider'] !== 'auto') return config['watch.decider']
  return config['watch.codex_binary'] !== 'codex' || isOnPath('codex', env) ? 'codex' : 'claude'
}

export function deciderWarnings(forge: Forge): Warning[] {
  const program = { command: undefined, codex: forge.config['watch.codex_binary'], claude: 'claude' }[deciderOf(forge)]
  const isMissing = program !== undefined && !isOnPath(program, forge.env) && !existsSync(program)
  return isMissing
    ? [{ code: 'no-decider', message: `The decider, ${program}, is not on the PATH, so nothing can be answered.` }]
    : []
}

/** Runs in an empty folder. Junk, an error and a timeout all come back as a `problem`, which counts as a skip. */
export async function decide(
  forge: Forge,
  question: Question,
  signal: AbortSignal,
): Promise<Answer | { problem: string }> {
  const folder = mkdtempSync(join(tmpdir(), 'forge-decider-'))
  const launch = launcher(forge, folder, signal)
  const prompt = promptFor(question)
  const deciders = {
    codex: () => askCodex(forge, prompt, folder, launch),
    claude: () => launch({ program: 'claude', args: CLAUDE }, prompt),
    command: () =>
      launch(
        { program: forge.config['watch.decider_command'], args: [], shell: true },
        JSON.stringify({ ...question, prompt }),
      ),
  }
  try {
    return answerIn(await deciders[deciderOf(forge)]()) ?? { problem: 'its answer was not the JSON asked for' }
  } catch (error) {
    return { problem: (error as Error).message }
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
