import { type ConfigReport, config } from '@forge/core'
import { say } from '@forge/messages'
import { plain, printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ path, settings }: ConfigReport): string[] {
  const rows = settings.map(({ key, value, source, variable }) => [
    key,
    say(`config/${source}`, { variable }),
    value === null ? say('config/unset') : JSON.stringify(value),
  ])
  return [...table({ titles: ['setting', 'source', 'value'] }, rows), '', say('config/path', { path: plain(path) })]
}

export async function run(options: { json?: boolean }): Promise<void> {
  printResult(await config(), options, lines)
}
