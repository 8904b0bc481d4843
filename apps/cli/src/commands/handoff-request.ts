import { requestHandoff } from '@forge/core'
import { shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await requestHandoff({ session, runtime: options.runtime }), options, ({ sessionId }) => [
    `The gate will ask for a handoff when the turn of session ${shortId(sessionId)} next ends.`,
  ])
}
