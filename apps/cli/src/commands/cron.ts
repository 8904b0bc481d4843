import { say } from '@forge/messages'
import { type CronReport, cronStatus, removeCron, runScheduled, setUpCron, untilSignal } from '@forge/watch'
import { fields, localTime } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { SCRIPTS } from '../package-files.ts'

interface Options {
  all?: boolean
  prompt?: string
  json?: boolean
}

function lastRunText(last: CronReport['runs'][number]['last']): string {
  if (!last) return say('cron/no-run-yet')
  return say('cron/last-run', { code: last.code ?? say('exit/signal'), at: localTime(last.at) })
}

function lines({ runs }: CronReport): string[] {
  if (runs.length === 0) return [say('cron/none')]
  return runs.flatMap(({ project, minutes, prompt, scheduled, running, last, log }) => [
    say('cron/every', { project: plain(project), hours: minutes % 60 === 0 && minutes / 60, minutes }),
    ...fields([
      ['prompt', plain(prompt)],
      ['entry', !scheduled && say('cron/entry-gone')],
      ['last-run', running ? say('cron/running') : lastRunText(last)],
      ['log', plain(log)],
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
    runs.length > 0
      ? runs.map(({ project }) => say('cron/removed', { project: plain(project) }))
      : [say('cron/none-to-remove')],
  )
}

export function run(path: string): Promise<void> {
  return runScheduled(path, process.env, untilSignal())
}
