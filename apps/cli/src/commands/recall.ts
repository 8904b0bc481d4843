import { ForgeError, recall, recallTurn } from '@forge/core'
import { printResult } from '../output/print.ts'
import { type Hints, hitLines, turnLines } from '../output/recall-report.ts'

interface Options {
  show?: string
  session?: string
  runtime?: string
  tools?: boolean
  limit?: string
  budget?: string
  from?: string
  json?: boolean
}

const HINTS: Hints = {
  tools: 'add --tools',
  show: '"forge recall --show REF" gives the whole turn.',
  from: (offset) => `--from ${offset}`,
}

export async function run(words: string[], options: Options): Promise<void> {
  const { show: ref } = options
  if (ref === undefined ? words.length === 0 || options.from : words.length > 0) {
    throw new ForgeError('bad-argument', 'Give either words to look for, or --show REF with any --from.', {
      kind: 'usage',
    })
  }
  if (ref !== undefined)
    return printResult(await recallTurn({ ...options, ref }), options, (turn) => turnLines(turn, HINTS))
  printResult(await recall({ ...options, query: words.join(' ') }), options, (found) =>
    hitLines(found, options.tools === true, HINTS),
  )
}
