import { autopilot, install, type Warning } from '@forge/core'
import { addRedLines, applyPreset } from '@forge/core/apps'
import { PACKAGE, SCRIPTS } from '../package-files.ts'
import type { Choices } from './questions.ts'

export interface Changes {
  changes: { what: string; path: string | null }[]
  warnings: Warning[]
}

/** Makes what was chosen, or on a dry run only lists it. What is so already is not listed. */
export async function change(choices: Choices, dryRun: boolean): Promise<Changes> {
  const { changes, warnings }: Changes = { changes: [], warnings: [] }
  const add = (isChange: unknown, what: string, path: string | null): void =>
    void (isChange && changes.push({ what, path }))
  for (const runtime of choices.runtimes) {
    const report = await install({
      runtime,
      dryRun,
      hookScript: SCRIPTS.hook,
      cliScript: SCRIPTS.cli,
      pluginFolder: PACKAGE,
    })
    for (const { path, changed, plugin, mcp } of report.changes) {
      add(changed, plugin === 'added' ? 'The hook and the plugin' : 'The hook', path)
      add(mcp?.changed, mcp?.registered ? 'The MCP server' : 'No second MCP server', mcp?.path ?? null)
    }
    warnings.push(...report.warnings)
  }
  const preset = choices.preset && (await applyPreset({ preset: choices.preset, dryRun }))
  for (const setting of preset?.changes ?? []) add(true, setting, preset?.path ?? null)
  const redLines = await addRedLines({ lines: choices.redLines, dryRun })
  for (const line of redLines.added) add(true, `The red line "${line}"`, redLines.path)
  const turnsOn = choices.autopilot && !(await autopilot()).enabledForAll
  if (turnsOn && !dryRun) await autopilot({ turn: 'on', all: true })
  add(turnsOn, 'Autopilot on, in every project', null)
  return { changes, warnings }
}
