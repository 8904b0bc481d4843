import { type Check, doctor } from '@forge/core'
import { plain, printResult, style } from '../output/print.ts'

function lines({ status, message, fix }: Check): string[] {
  const color = { ok: style.green, warn: style.yellow, fail: style.red }[status]
  return [`${color(status.padEnd(4))}  ${plain(message)}`, ...(fix ? [`      ${style.dim('fix:')} ${plain(fix)}`] : [])]
}

export async function run(options: { runtime?: string; json?: boolean }): Promise<void> {
  const diagnosis = await doctor({ runtime: options.runtime })
  printResult(diagnosis, options, ({ checks }) => checks.flatMap(lines))
  if (!diagnosis.ok) process.exitCode = 1
}
