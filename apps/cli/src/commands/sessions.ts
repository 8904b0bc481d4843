import { type SessionList, type SessionSummary, sessions } from '@forge/core'
import { say } from '@forge/messages'
import { age, type Label, number, shortId } from '../output/format.ts'
import { printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function lineageOf({ lineage, reloads, successor }: SessionSummary): string {
  if (lineage === null) return ''
  return `${shortId(lineage)} #${reloads + 1}${successor ? ` → ${shortId(successor)}` : ''}`
}

function lines(list: SessionList, all: boolean): string[] {
  if (list.sessions.length === 0) return [all ? say('sessions/none') : say('sessions/none-here')]
  const isMixed = new Set(list.sessions.map(({ runtime }) => runtime)).size > 1
  const titles: Label[] = ['session', 'age', 'context', 'lineage', 'title']
  if (isMixed) titles.splice(1, 0, 'runtime')
  if (all) titles.push('project')
  const rows = list.sessions.map((session) => [
    shortId(session.id),
    ...(isMixed ? [session.runtime] : []),
    age(session.modifiedAt),
    number(session.contextTokens),
    lineageOf(session),
    session.title,
    session.cwd ?? '',
  ])
  return [
    ...table({ titles, numeric: ['age', 'context'], flexible: 'title' }, rows),
    ...(list.more ? ['', say('sessions/more')] : []),
  ]
}

export async function run(options: { all?: boolean; limit?: string; runtime?: string; json?: boolean }): Promise<void> {
  printResult(await sessions(options), options, (list) => lines(list, options.all === true))
}
