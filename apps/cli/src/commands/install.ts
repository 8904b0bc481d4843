import { install } from '@forge/core'
import { say } from '@forge/messages'
import { installLines } from '../output/install-report.ts'
import { printResult } from '../output/print.ts'
import { PACKAGE, SCRIPTS } from '../package-files.ts'

export async function run(
  runtime: string | undefined,
  options: { project?: boolean; plugin: boolean; mcp: boolean; dryRun?: boolean; json?: boolean },
): Promise<void> {
  const report = await install({
    ...options,
    runtime,
    hookScript: SCRIPTS.hook,
    cliScript: options.mcp ? SCRIPTS.cli : null,
    pluginFolder: options.plugin ? PACKAGE : undefined,
  })
  const isNew = !options.dryRun && report.changes.some(({ changed }) => changed)
  const autopilot = report.changes.some(({ plugin }) => plugin !== 'left') ? [say('install/autopilot')] : []
  const isBlocked = report.warnings.some(({ code }) => code.startsWith('hooks-'))
  const next = isNew ? ['', say('install/next', { isBlocked }), ...autopilot] : []
  printResult(report, options, () => [...installLines(report, 'install', options.dryRun), ...next])
}
