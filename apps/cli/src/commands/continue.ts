import { planContinue, prepareContinue } from '@forge/core'
import { say } from '@forge/messages'
import { shortId } from '../output/format.ts'
import { plain, printNotice, printResult, printWarnings } from '../output/print.ts'
import { refuseOtherProvider, runRuntime } from '../run-runtime.ts'

export async function run(
  session: string | undefined,
  options: { dryRun?: boolean; runtime?: string; json?: boolean },
): Promise<void> {
  const continuation = await (options.dryRun ? planContinue : prepareContinue)({ session, runtime: options.runtime })
  if (options.dryRun || options.json)
    return printResult(continuation, options, () => [plain(continuation.resumeCommand)])
  printWarnings(continuation.warnings)
  if (continuation.fromArchive) printNotice(say('continue/brought-back', { session: shortId(continuation.session.id) }))
  refuseOtherProvider(continuation)
  printNotice(say('continue/resuming', { session: shortId(continuation.session.id), title: continuation.title }))
  await runRuntime(continuation)
}
