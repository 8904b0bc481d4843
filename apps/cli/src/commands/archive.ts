import { type ArchiveReport, archive } from '@forge/core'
import { forgeError, say } from '@forge/messages'
import { bytes, localTime, number, shortId } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function spaceLines({ folder, lineages }: ArchiveReport): string[] {
  if (lineages.length === 0) return [say('archive/empty')]
  const total = (key: 'bytes' | 'ownBytes'): string => bytes(lineages.reduce((sum, one) => sum + one[key], 0))
  return [
    ...table(
      {
        titles: ['lineage', 'sessions', 'size', 'only-here', 'last', 'project'],
        numeric: ['sessions', 'size', 'only-here'],
      },
      lineages.map((one) => [
        shortId(one.id),
        number(one.sessions),
        bytes(one.bytes),
        bytes(one.ownBytes),
        localTime(one.lastAt),
        one.cwd ?? '',
      ]),
    ),
    '',
    say('archive/space', { folder: plain(folder), size: total('bytes'), ownSize: total('ownBytes') }),
  ]
}

function prunedLines({ pruned }: ArchiveReport, dryRun: boolean | undefined): string[] {
  if (pruned.sessions === 0) return [say('archive/none-that-old')]
  return [say('archive/pruned', { dryRun, sessions: pruned.sessions, size: bytes(pruned.ownBytes) })]
}

export async function run(
  action: 'prune' | undefined,
  options: { olderThan?: string; dryRun?: boolean; json?: boolean },
): Promise<void> {
  const { olderThan, dryRun } = options
  if ((action === 'prune') !== (olderThan !== undefined)) throw forgeError('bad-argument/prune')
  printResult(await archive({ pruneOlderThan: olderThan, dryRun }), options, (report) =>
    action ? prunedLines(report, dryRun) : spaceLines(report),
  )
}
