import { install } from '@forge/core'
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
  const words = {
    changed: options.dryRun ? 'Would add the hook to' : 'Added the hook to',
    unchanged: 'The hook is already in',
  }
  const isNew = !options.dryRun && report.changes.some(({ changed }) => changed)
  const autopilot = report.changes.some(({ plugin }) => plugin !== 'left')
    ? ['"forge autopilot on" has Claude Code reload and switch by itself.']
    : []
  const but = report.warnings.some(({ code }) => code.startsWith('hooks-')) ? ', once the warning is dealt with' : ''
  const next = isNew
    ? ['', `Sessions that start from now on have the gate${but}. "forge doctor" checks the setup.`, ...autopilot]
    : []
  printResult(report, options, () => [...installLines(report, words), ...next])
}
