import { type CronReport, cronStatus, removeCron, runScheduled, setUpCron, untilSignal } from '@forge/watch'
import { fields, localTime } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { SCRIPTS } from '../package-files.ts'

interface Options {
  all?: boolean
  prompt?: string
  json?: boolean
}

function lines({ runs }: CronReport): string[] {
  if (runs.length === 0) return ['Nothing is scheduled.']
  return runs.flatMap(({ project, minutes, prompt, scheduled, running, last, log }) => [
    `${plain(project)}: every ${minutes % 60 === 0 ? `${minutes / 60} h` : `${minutes} min`}`,
    ...fields([
      ['Prompt', plain(prompt)],
      ['Entry', !scheduled && 'gone from the scheduler; "forge cron setup" puts it back'],
      [
        'Last run',
        running ? 'still going' : last ? `ended with ${last.code ?? 'a signal'} at ${localTime(last.at)}` : 'none yet',
      ],
      ['Log', plain(log)],
    ]),
  ])
}

export async function setUp(interval: string | undefined, options: Options): Promise<void> {
  printResult(await setUpCron({ script: SCRIPTS.cli, interval, prompt: options.prompt }), options, lines)
}

export async function status(options: Options): Promise<void> {
  printResult(await cronStatus(options), options, lines)
}

export async function remove(options: Options): Promise<void> {
  printResult(await removeCron(options), options, ({ runs }) =>
    runs.length > 0 ? runs.map(({ project }) => `Removed the run of ${plain(project)}`) : ['Nothing was scheduled.'],
  )
}

export function run(path: string): Promise<void> {
  return runScheduled(path, process.env, untilSignal())
}
