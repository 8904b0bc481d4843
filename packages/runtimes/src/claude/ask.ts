import type { Command } from '@forge/system'
import type { Capabilities, Decider } from '../capabilities.ts'
import { objectAt, positive } from '../records.ts'
import { readResult } from '../result-event.ts'
import type { AskCommand, Host, Route } from '../runtime.ts'
import { alone, controlQuery, STREAM } from './headless.ts'
import { hostOfNewRun, otherProvider, profileOf, providerIn } from './provider.ts'
import { readSettings } from './settings.ts'

/** It runs in an empty folder, so a project's file that chooses the provider has to be named. */
export function claudeDecider(shell: Host): Decider {
  return {
    program: 'claude',
    async ask(prompt, { run, pane }): Promise<string> {
      if (!pane) return run(['-p', ...alone(undefined)], prompt)
      const host = hostOfNewRun(shell)
      const envWith = (profile: string | undefined): Record<string, unknown> =>
        readSettings(host, undefined, { profile }).env
      const own = readSettings(host, pane.project, { profile: profileOf(pane.launch) })
      const launch = pane.launch ?? { provider: providerIn(own.env) }
      const choosing = own.layers.findLast(({ values }) => providerIn(objectAt(values, 'env')))?.path
      const profile = otherProvider(envWith(undefined), launch) ? choosing : undefined
      const problem = otherProvider(envWith(profile), launch)
      if (problem) throw problem
      return run(['-p', ...alone(profile)], prompt)
    },
  }
}

/** `resume` is the command that resumes the session, without its route. */
export function askCommand(resume: Command, { profile, model }: Route): AskCommand {
  return {
    program: resume.program,
    args: ['-p', ...resume.args, '--fork-session', ...(model ? ['--model', model] : []), ...alone(profile), ...STREAM],
    // Compacting first would have the agent write from a summary, which is what a handoff is there to avoid.
    env: { DISABLE_AUTO_COMPACT: '1' },
    read: readResult,
  }
}

export function windowQuery(): Capabilities['windowQuery'] {
  const { answerIn, ...query } = controlQuery({ subtype: 'get_context_usage', detail: 'summary' })
  return { ...query, read: (stdout) => positive(answerIn(stdout).maxTokens) }
}
