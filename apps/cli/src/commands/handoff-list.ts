import { type Handoffs, handoffs } from '@forge/core'
import { localTime, number, shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lines({ sessionId, versions }: Handoffs): string[] {
  if (versions.length === 0) return [`The lineage of session ${shortId(sessionId)} has no handoff yet.`]
  const columns = [
    { title: '#', align: 'right' as const },
    { title: 'WHEN' },
    { title: 'SESSION' },
    { title: 'ORIGIN' },
    { title: 'SUMMARY', align: 'right' as const },
    { title: 'NOTE', flexible: true },
  ]
  const rows = versions.map(({ at, sessionId: id, origin, summary, note }, index) => [
    `${index + 1}`,
    localTime(at),
    shortId(id),
    origin,
    summary === null ? '' : `${number([...summary].length)} chars`,
    note.split('\n', 1)[0]?.slice(0, 400) ?? '',
  ])
  return [...table(columns, rows), '', '"forge handoff --number N" shows one.']
}

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await handoffs({ session, runtime: options.runtime }), options, lines)
}
