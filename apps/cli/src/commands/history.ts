import { type History, type HistoryEntry, history } from '@forge/core'
import { counted, localTime, sessionName, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'
import { clipped } from '../output/table.ts'

function thousands(tokens: number): string {
  return tokens < 1000 ? `${tokens}` : `${Math.round(tokens / 1000)}k`
}

function entryLines(reload: HistoryEntry, isFork: boolean): string[] {
  const { at, from, to, trigger, contextTokens, startTokens, superseded, note } = reload
  const facts = [
    contextTokens !== null && startTokens !== null && `${thousands(contextTokens)} → ${thousands(startTokens)} tokens`,
    plain(trigger),
    superseded ? 'superseded' : isFork && 'a fork',
  ]
  const mark = superseded || isFork ? '├○' : '● '
  const heading = `${mark} ${localTime(at)}  ${shortId(from)} → ${style.bold(shortId(to))}  ${style.dim(facts.filter(Boolean).join(', '))}`
  return [heading, ...(note ? [`│  ${clipped(note.split('\n', 1)[0] ?? '', 3)}`] : [])]
}

function lines({ sessionId, chosenBy, lineage, reloads }: History): string[] {
  const name = sessionName(sessionId, undefined, chosenBy)
  if (reloads.length === 0) return [`Session ${name} has no reloads in its history.`]
  const into = new Map(reloads.map((reload) => [reload.to, reload]))
  const main = new Set<HistoryEntry>()
  for (let reload = reloads.at(-1); reload && !main.has(reload); reload = into.get(reload.from)) main.add(reload)
  // Before a session that the runtime forked, the chain does not say which line is the main one.
  const root = reloads.indexOf([...main].at(-1) as HistoryEntry)
  const isFork = (reload: HistoryEntry, index: number): boolean =>
    !main.has(reload) && (index > root || reload.from === reloads[root]?.from)
  return [
    `Session ${name}: ${counted(reloads.length, 'reload')} in lineage ${shortId(lineage)}`,
    '',
    ...reloads.flatMap((reload, index) => entryLines(reload, isFork(reload, index))),
    style.dim('╵  "forge timeline" shows the notes and summaries in full.'),
  ]
}

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  printResult(await history({ session, runtime: options.runtime }), options, lines)
}
