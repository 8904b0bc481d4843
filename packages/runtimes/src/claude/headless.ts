import { type Command, type JsonObject, parseObject } from '@forge/system'
import { objectAt } from '../records.ts'

export const STREAM: string[] = ['--output-format', 'stream-json', '--verbose']

/**
 * No tools, no saved session and no hooks: another Stop hook could carry the run on, and its last words would be taken
 * for the reply. The client takes one `--settings`, so beside a profile only safe mode can turn hooks off.
 */
export function alone(profile: string | undefined): string[] {
  const settings = profile ? [profile, '--safe-mode'] : ['{"disableAllHooks":true}']
  return ['--tools', '', '--strict-mcp-config', '--no-session-persistence', '--settings', ...settings]
}

/** A run that answers one control request, and calls no model. An older client may give no answer. */
export function controlQuery(
  request: JsonObject,
  profile?: string,
): Command & { input: string; answerIn(stdout: string): JsonObject } {
  return {
    program: 'claude',
    args: ['-p', ...alone(profile), '--input-format', 'stream-json', ...STREAM],
    input: `${JSON.stringify({ type: 'control_request', request_id: 'forge', request })}\n`,
    answerIn(stdout): JsonObject {
      const event = stdout
        .split('\n')
        .map(parseObject)
        .find((one) => one?.type === 'control_response')
      return objectAt(objectAt(event ?? {}, 'response'), 'response')
    },
  }
}
