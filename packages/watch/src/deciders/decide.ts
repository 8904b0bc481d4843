import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DECIDERS, type KeyName } from '@forge/config'
import { readSessionRecord } from '@forge/history'
import type { Warning } from '@forge/messages'
import { say, warning } from '@forge/messages'
import type { Decider } from '@forge/runtimes'
import type { Forge } from '@forge/sessions'
import { isOnPath, stringOf } from '@forge/system'
import type { PaneSnapshot } from '../pane-snapshot.ts'
import { type Answer, answerIn, SCHEMA } from './answer.ts'
import { launcher } from './launch.ts'
import { promptFor, type Question } from './question.ts'

function programOf({ config }: Forge, name: string, decider: Decider): string {
  return stringOf(config[`watch.${name}_binary` as KeyName]) ?? decider.program
}

/** The runtime that decides, with its program. Undefined when the user has a command of their own. */
export function deciderOf(forge: Forge): (Decider & { name: string }) | undefined {
  if (forge.config['watch.decider_command']) return undefined
  const choices = DECIDERS.filter((name) => [name, 'auto'].includes(forge.config['watch.decider'])).flatMap((name) => {
    const { decider } = forge.runtimeNamed(name)
    return decider ? { ...decider, name, program: programOf(forge, name, decider), usual: decider.program } : []
  })
  return choices.find(({ program, usual }) => program !== usual || isOnPath(program, forge.env)) ?? choices.at(-1)
}

export function deciderWarnings(forge: Forge): Warning[] {
  const decider = deciderOf(forge)
  return decider && !isOnPath(decider.program, forge.env) ? [warning('no-decider', decider)] : []
}

/** Runs in an empty folder. Junk, an error and a timeout all come back as a `problem`, which counts as a skip. */
export async function decide(
  forge: Forge,
  question: Question,
  { runtime, session, project }: PaneSnapshot,
  signal: AbortSignal,
): Promise<Answer | { problem: string }> {
  const folder = mkdtempSync(join(tmpdir(), 'forge-decider-'))
  const launch = launcher(forge, folder, signal)
  const prompt = promptFor(question)
  const decider = deciderOf(forge)
  const command = { program: forge.config['watch.decider_command'], args: [], shell: true }
  try {
    const reply = await (decider
      ? decider.ask(prompt, {
          schema: SCHEMA,
          folder,
          pane:
            decider.name === runtime.name
              ? { project, launch: session && readSessionRecord(forge.home, session.id).launch }
              : undefined,
          run: (args, input, env) => launch({ program: decider.program, args, env }, input),
        })
      : launch(command, JSON.stringify({ ...question, prompt })))
    return answerIn(reply) ?? { problem: say('watch/not-json') }
  } catch (error) {
    return { problem: (error as Error).message }
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
