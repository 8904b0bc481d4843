import { type RecallRequest, recall, recallTurn } from '@forge/core'
import { forgeError } from '@forge/messages'
import { printResult } from '../output/print.ts'
import { hitLines, turnLines } from '../output/recall-report.ts'

interface Options extends Omit<RecallRequest, 'query'> {
  show?: string
  from?: string
  json?: boolean
}

export async function run(words: string[], options: Options): Promise<void> {
  const { show: ref } = options
  if (ref === undefined ? words.length === 0 || options.from : words.length > 0) throw forgeError('bad-argument/recall')
  if (ref !== undefined)
    return printResult(await recallTurn({ ...options, ref }), options, (turn) => turnLines(turn, 'shell'))
  printResult(await recall({ ...options, query: words.join(' ') }), options, (found) =>
    hitLines(found, options, 'shell'),
  )
}
