import { relocate } from '@forge/core'
import { say } from '@forge/messages'
import { plain, printResult } from '../output/print.ts'

export async function run(from: string, to: string | undefined, options: { json?: boolean }): Promise<void> {
  printResult(await relocate({ from, to }), options, (report) => [plain(say('relocate/done', report))])
}
