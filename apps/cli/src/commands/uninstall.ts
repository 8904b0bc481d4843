import { uninstall } from '@forge/core'
import { installLines } from '../output/install-report.ts'
import { printResult } from '../output/print.ts'

export async function run(
  runtime: string | undefined,
  options: { project?: boolean; dryRun?: boolean; json?: boolean },
): Promise<void> {
  const words = {
    changed: options.dryRun ? 'Would remove the hook from' : 'Removed the hook from',
    unchanged: "No hook of Forge's is in",
  }
  printResult(await uninstall({ ...options, runtime }), options, (report) => installLines(report, words))
}
