import { type FolderMove, restore } from '@forge/core'
import { forgeError, say } from '@forge/messages'
import { printResult } from '../output/print.ts'

/** A folder's name may hold an `=` too. Then the one that counts is the one before an absolute path. */
function moveIn(given: string): FolderMove {
  const halves = given.split('=').length === 2 ? given.split('=') : given.split(/=(?=[/\\~]|[a-z]:)/i)
  const [from, to] = halves
  if (halves.length !== 2 || !from || !to) throw forgeError('bad-argument/map', { given })
  return { from, to }
}

export async function run(path: string, options: { map?: string[]; runtime?: string; json?: boolean }): Promise<void> {
  const report = await restore({ path, map: options.map?.map(moveIn), runtime: options.runtime })
  printResult(report, options, () => [say('restore/done', report)])
}
