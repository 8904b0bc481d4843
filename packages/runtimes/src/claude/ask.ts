import { type Command, parseObject } from '@forge/system'
import type { Capabilities, Decider } from '../capabilities.ts'
import { objectAt, positive } from '../records.ts'
import { readResult } from '../result-event.ts'
import type { AskCommand, Host, Route } from '../runtime.ts'
import { otherProvider, profileOf, providerIn } from './provider.ts'
import { readSettings } from './settings.ts'

const STREAM = ['--output-format', 'stream-json', '--verbose']

/**
 * No tools, no saved session and no hooks: another Stop hook could carry the run on, and its last words would be taken
 * for the reply. The client takes one `--settings`, so beside a profile only safe mode can turn hooks off.
 */
function alone(profile: string | undefined): string[] {
  const settings = profile ? [profile, '--safe-mode'] : ['{"disableAllHooks":true}']
  return ['--tools', '', '--strict-mcp-config', '--no-session-persistence', '--settings', ...settings]
}

/** It runs in an empty folder, so a project's file that chooses the provider has to be named. */
export function claudeDecider(host: Host): Decider {
  return {
    program: 'claude',
    async ask(prompt, { run, pane }): Promise<string> {
      if (!pane) return run(['-p', ...alone(undefined)], prompt)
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

export const WINDOW_QUERY: Capabilities['windowQuery'] = {
  program: 'claude',
  args: ['-p', ...alone(undefined), '--input-format', 'stream-json', ...STREAM],
  input: `${JSON.stringify({
    type: 'control_request',
    request_id: 'window',
    request: { subtype: 'get_context_usage', detail: 'summary' },
  })}\n`,
  read(stdout): number | undefined {
    const answer = stdout
      .split('\n')
      .map(parseObject)
      .find((event) => event?.type === 'control_response')
    return positive(objectAt(objectAt(answer ?? {}, 'response'), 'response').maxTokens)
  },
}
