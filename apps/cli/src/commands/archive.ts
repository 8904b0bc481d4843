import { type ArchiveReport, archive, ForgeError } from '@forge/core'
import { bytes, counted, localTime, number, shortId } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'
import { table } from '../output/table.ts'

function spaceLines({ folder, lineages }: ArchiveReport): string[] {
  if (lineages.length === 0) return ['The archive is empty.']
  const total = (key: 'bytes' | 'ownBytes'): string => bytes(lineages.reduce((sum, one) => sum + one[key], 0))
  const figures = ['SESSIONS', 'SIZE', 'ONLY HERE'].map((title) => ({ title, align: 'right' as const }))
  return [
    ...table(
      [{ title: 'LINEAGE' }, ...figures, { title: 'LAST' }, { title: 'PROJECT', flexible: true }],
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
    `${plain(folder)} holds ${total('bytes')}, and takes ${total('ownBytes')}: what a runtime still has is only a link.`,
  ]
}

function prunedLines({ pruned }: ArchiveReport, dryRun: boolean | undefined): string[] {
  if (pruned.sessions === 0) return ['No archived session is that old.']
  const [verb, frees] = dryRun ? ['Would remove', 'free'] : ['Removed', 'freed']
  return [
    `${verb} ${counted(pruned.sessions, 'session')} from the archive, and ${frees} ${bytes(pruned.ownBytes)}. Handoffs stay.`,
  ]
}

export async function run(
  action: 'prune' | undefined,
  options: { olderThan?: string; dryRun?: boolean; json?: boolean },
): Promise<void> {
  const { olderThan, dryRun } = options
  if ((action === 'prune') !== (olderThan !== undefined)) {
    throw new ForgeError('bad-argument', 'To prune, give both: forge archive prune --older-than 90d', { kind: 'usage' })
  }
  printResult(await archive({ pruneOlderThan: olderThan, dryRun }), options, (report) =>
    action ? prunedLines(report, dryRun) : spaceLines(report),
  )
}
