import { type SessionList, type SessionSummary, sessions } from '@forge/core'
import { age, number, shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lineageOf({ lineage, reloads, successor }: SessionSummary): string {
  if (lineage === null) return ''
  return `${shortId(lineage)} #${reloads + 1}${successor ? ` → ${shortId(successor)}` : ''}`
}

function lines(list: SessionList, all: boolean): string[] {
  if (list.sessions.length === 0) {
    return [all ? 'There are no sessions.' : 'This project has no sessions. "forge sessions --all" lists the others.']
  }
  const isMixed = new Set(list.sessions.map(({ runtime }) => runtime)).size > 1
  const columns = [
    { title: 'SESSION' },
    ...(isMixed ? [{ title: 'RUNTIME' }] : []),
    { title: 'AGE', align: 'right' as const },
    { title: 'CONTEXT', align: 'right' as const },
    { title: 'LINEAGE' },
    { title: 'TITLE', flexible: true },
    ...(all ? [{ title: 'PROJECT' }] : []),
  ]
  const rows = list.sessions.map((session) => [
    shortId(session.id),
    ...(isMixed ? [session.runtime] : []),
    age(session.modifiedAt),
    number(session.contextTokens),
    lineageOf(session),
    session.title,
    session.cwd ?? '',
  ])
  return [...table(columns, rows), ...(list.more ? ['', 'There are older ones: raise --limit to see them.'] : [])]
}

export async function run(options: { all?: boolean; limit?: string; runtime?: string; json?: boolean }): Promise<void> {
  printResult(await sessions(options), options, (list) => lines(list, options.all === true))
}
