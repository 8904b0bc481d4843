import { autopilot, install, uninstall, type Warning } from '@forge/core'
import { say } from '@forge/messages'
import { addRedLines, allowRecall, applyPreset, turnOnAutoRecall } from '@forge/setup'
import { PACKAGE, SCRIPTS } from '../package-files.ts'
import type { Choices } from './questions.ts'

export interface Changes {
  changes: { what: string; path: string | null }[]
  warnings: Warning[]
}

/** Forge is installed, and without its server. */
async function hasDeclinedMcp(runtime: string): Promise<boolean> {
  return (await uninstall({ runtime, dryRun: true })).changes.some(({ changed, mcp }) => changed && !mcp)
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
      cliScript: (await hasDeclinedMcp(runtime)) ? undefined : SCRIPTS.cli,
      pluginFolder: PACKAGE,
    })
    for (const { path, changed, plugin, mcp } of report.changes) {
      add(changed, plugin === 'added' ? say('init/hook-and-plugin') : say('init/hook'), path)
      add(plugin === 'added', say('init/plugin-copy'), null)
      add(mcp?.changed, mcp?.registered ? say('init/mcp') : say('init/plugin-for-mcp'), mcp?.path ?? null)
    }
    warnings.push(...report.warnings)
    const allowed = choices.allowRecall ? await allowRecall({ runtime, dryRun }) : undefined
    add(allowed?.changed, say('init/permission'), allowed?.path ?? null)
  }
  const preset = choices.preset && (await applyPreset({ preset: choices.preset, dryRun }))
  for (const setting of preset?.changes ?? []) add(true, setting, preset?.path ?? null)
  const autoRecall = choices.autoRecall ? await turnOnAutoRecall({ dryRun }) : undefined
  for (const setting of autoRecall?.changes ?? []) add(true, setting, autoRecall?.path ?? null)
  const redLines = await addRedLines({ lines: choices.redLines, dryRun })
  for (const line of redLines.added) add(true, say('init/red-line', { line }), redLines.path)
  const toggles = choices.autopilot ? await autopilot() : undefined
  const turnsOn = toggles && (!toggles.enabledForAll || toggles.projects.some(({ enabled }) => !enabled))
  if (turnsOn && !dryRun) await autopilot({ turn: 'on', all: true })
  add(turnsOn, say('init/autopilot'), null)
  return { changes, warnings }
}
