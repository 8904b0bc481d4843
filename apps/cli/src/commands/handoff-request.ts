import { requestHandoff } from '@forge/core'
import { shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'

export async function run(session: string | undefined, options: { json?: boolean }): Promise<void> {
  printResult(await requestHandoff({ session }), options, ({ sessionId }) => [
    `The gate will ask for a handoff when the turn of session ${shortId(sessionId)} next ends.`,
  ])
}
