import { requestHandoff } from '@forge/core'
import { say } from '@forge/messages'
import { shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await requestHandoff({ session, runtime: options.runtime }), options, ({ sessionId }) => [
    say('handoff/requested', { session: shortId(sessionId) }),
  ])
}
