import { type History, history } from '@forge/core'
import { counted, localTime, number, sessionName, shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ sessionId, chosenBy, lineage, reloads }: History): string[] {
  const name = sessionName(sessionId, undefined, chosenBy)
  if (reloads.length === 0) return [`Session ${name} has no reloads in its history.`]
  const columns = [
    { title: 'WHEN' },
    { title: 'RELOAD' },
    { title: 'CONTEXT', align: 'right' as const },
    { title: 'KEPT', align: 'right' as const },
    { title: 'TRIGGER' },
    { title: 'NOTE', flexible: true },
  ]
  const rows = reloads.map((reload) => [
    localTime(reload.at),
    `${shortId(reload.from)} → ${shortId(reload.to)}`,
    number(reload.contextTokens),
    number(reload.keptTokens),
    reload.superseded ? `${reload.trigger}, superseded` : reload.trigger,
    reload.note?.split('\n', 1)[0]?.slice(0, 400) ?? '',
  ])
  return [
    `Session ${name}: ${counted(reloads.length, 'reload')} in lineage ${shortId(lineage)}`,
    '',
    ...table(columns, rows),
  ]
}

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await history({ session, runtime: options.runtime }), options, lines)
}
