import { doctor, ForgeError } from '@forge/core'
import { setupSummary } from '@forge/core/apps'
import { currentPreset, type Preset } from '@forge/setup'
import { type Changes, change } from '../init/changes.ts'
import { ask, askToGoOn, type Choices } from '../init/questions.ts'
import { stdout } from '../output/channel.ts'
import { checkLines } from '../output/doctor-report.ts'
import { plain, printLines, printResult, style } from '../output/print.ts'

interface Options {
  yes?: boolean
  dryRun?: boolean
  preset?: Preset
  autopilot?: boolean
  allowRecall?: boolean
  redLine?: string[]
  runtime?: string
  json?: boolean
}

function changeLines(heading: string, { changes }: Changes): string[] {
  if (changes.length === 0) return ['There is nothing to change.']
  return [
    style.bold(heading),
    ...changes.map(({ what, path }) => `  ${plain(what)}${path ? style.dim(`, in ${plain(path)}`) : ''}`),
  ]
}

export async function run(options: Options): Promise<void> {
  const { runtime, preset, autopilot, allowRecall, redLine: redLines = [] } = options
  const isAsking = !options.yes && !options.dryRun
  if (isAsking && (options.json || !process.stdin.isTTY || !stdout.terminal)) {
    throw new ForgeError(
      'bad-argument',
      'There is no terminal to ask in. Add --yes, or --dry-run to see what that would do.',
      { kind: 'usage' },
    )
  }
  const found = await setupSummary(runtime)
  if (found.runtimes.length === 0) {
    throw new ForgeError(
      'no-runtime',
      'No runtime was found. Install Claude Code, CodeBuddy, WorkBuddy or Codex first, or name one with --runtime.',
    )
  }
  let choices: Choices = { runtimes: found.runtimes.map(({ name }) => name), preset, autopilot, allowRecall, redLines }
  if (isAsking) {
    printLines([
      `Found ${found.runtimes.map(({ label }) => label).join(', ')}. Nothing changes until you have seen the list.`,
    ])
    choices = await ask(choices, found, currentPreset())
  }
  // Also with --yes, so that a file which cannot be edited is found before any other has been.
  const plan = await change(choices, true)
  if (options.dryRun) return printResult(plan, options, () => changeLines('This would set:', plan))
  if (isAsking && plan.changes.length > 0) {
    printLines(['', ...changeLines('This will set, after a backup of each file:', plan), ''])
    await askToGoOn()
  }

  const made = await change(choices, false)
  const { ok, checks } = await doctor({ runtime })
  printResult({ ...made, ok, checks }, options, () => [
    ...(isAsking && made.changes.length > 0 ? [] : changeLines('Set:', made)),
    '',
    ...checks.flatMap(checkLines),
    '',
    ok
      ? 'Forge is ready. It takes part in every session that starts from now on.'
      : 'Mend what has failed, and run "forge doctor" again.',
  ])
  if (!ok) process.exitCode = 1
}
