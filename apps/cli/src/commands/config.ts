import { type ConfigReport, config } from '@forge/core'
import { plain, printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ path, settings }: ConfigReport): string[] {
  const rows = settings.map(({ key, value, source, variable }) => [
    key,
    source === 'environment' ? `environment (${variable})` : source,
    value === null ? 'unset' : JSON.stringify(value),
  ])
  return [
    ...table([{ title: 'SETTING' }, { title: 'SOURCE' }, { title: 'VALUE', flexible: true }], rows),
    '',
    `The file is ${plain(path)}`,
  ]
}

export async function run(options: { json?: boolean }): Promise<void> {
  printResult(await config(), options, lines)
}
