import { type History, type HistoryEntry, history } from '@forge/core'
import { counted, localTime, sessionName, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'
import { clipped } from '../output/table.ts'

const LATEST = 20

function thousands(tokens: number): string {
  return tokens < 1000 ? `${tokens}` : `${Math.round(tokens / 1000)}k`
}

function entryLines(reload: HistoryEntry): string[] {
  const { at, from, to, inPlace, trigger, contextTokens, startTokens, superseded, fork, note } = reload
  const facts = [
    contextTokens !== null && startTokens !== null && `${thousands(contextTokens)} → ${thousands(startTokens)} tokens`,
    plain(trigger),
    superseded ? 'superseded' : fork && 'a fork',
  ]
  const mark = fork ? '├○' : '● '
  const sessions = inPlace ? `${style.bold(shortId(to))} in place  ` : `${shortId(from)} → ${style.bold(shortId(to))}`
  const heading = `${mark} ${localTime(at)}  ${sessions}  ${style.dim(facts.filter(Boolean).join(', '))}`
  return [heading, ...(note ? [`│  ${clipped(/^(?!#|\s*$).*/m.exec(note)?.[0] ?? note, 3)}`] : [])]
}

function lines({ sessionId, chosenBy, lineage, reloads }: History, all: boolean): string[] {
  const name = sessionName(sessionId, undefined, chosenBy)
  if (reloads.length === 0) return [`Session ${name} has no reloads in its history.`]
  const shown = all ? reloads : reloads.slice(-LATEST)
  return [
    `Session ${name}: ${counted(reloads.length, 'reload')} in lineage ${shortId(lineage)}`,
    '',
    ...(shown.length < reloads.length
      ? [style.dim(`╷  --all shows the ${reloads.length - LATEST} before these.`)]
      : []),
    ...shown.flatMap(entryLines),
    style.dim('╵  "forge timeline" shows the notes and summaries in full.'),
  ]
}

export async function run(
  session: string | undefined,
  options: { runtime?: string; all?: boolean; json?: boolean },
): Promise<void> {
  printResult(await history({ session, runtime: options.runtime }), options, (found) =>
    lines(found, options.all === true),
  )
}
