import { doctor } from '@forge/core'
import { checkLines } from '../output/doctor-report.ts'
import { printResult } from '../output/print.ts'

export async function run(options: { runtime?: string; json?: boolean }): Promise<void> {
  const diagnosis = await doctor({ runtime: options.runtime })
  printResult(diagnosis, options, ({ checks }) => checks.flatMap(checkLines))
  if (!diagnosis.ok) process.exitCode = 1
}
