import { parseObject, stringOf } from '@forge/system'
import type { AskCommand } from './runtime.ts'

/** The reply in the stream of events that Claude Code and CodeBuddy print in their headless mode. */
export function readResult(stdout: string): ReturnType<AskCommand['read']> {
  const events = stdout.split('\n').map(parseObject)
  const result = events.findLast((event) => event?.type === 'result')
  const text = stringOf(result?.result)
  if (text !== undefined && !result?.is_error) return { reply: text }
  return { problem: text ?? [result?.errors ?? []].flat().join(' ') }
}
