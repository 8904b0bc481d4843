import { uninstall } from '@forge/core'
import { installLines } from '../output/install-report.ts'
import { printResult } from '../output/print.ts'

export async function run(
  runtime: string | undefined,
  options: { project?: boolean; dryRun?: boolean; json?: boolean },
): Promise<void> {
  printResult(await uninstall({ ...options, runtime }), options, (report) =>
    installLines(report, 'uninstall', options.dryRun),
  )
}
