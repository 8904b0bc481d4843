import type { Check } from '@forge/core'
import { say } from '@forge/messages'
import { plain, style } from './print.ts'

export function checkLines({ status, message, fix }: Check): string[] {
  const color = { ok: style.green, warn: style.yellow, fail: style.red }[status]
  return [
    `${color(status.padEnd(4))}  ${plain(message)}`,
    ...(fix ? [`      ${style.dim(say('doctor/fix'))} ${plain(fix)}`] : []),
  ]
}
