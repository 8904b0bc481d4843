import { planReload, type ReloadRequest, reload } from '@forge/core'
import { printResult } from '../output/print.ts'
import { reloadLines } from '../output/reload-report.ts'

interface Options extends ReloadRequest {
  handoff: boolean
  dryRun?: boolean
  resume?: boolean
  json?: boolean
}

export async function run(session: string | undefined, options: Options): Promise<void> {
  const request = { ...options, session, noHandoff: !options.handoff }
  const report = await (options.dryRun ? planReload(request) : reload(request))
  printResult(report, options, () => reloadLines(report, options.thinking))
  if (options.resume && report.session) {
    const { runRuntime } = await import('../run-runtime.ts')
    await runRuntime(report.resume, report.resumeCommand)
  }
}
