import type { ArchiveDamage, ArchiveReport, Verification } from '@forge/core'
import { say } from '@forge/messages'
import { bytes, localTime, number, shortId } from './format.ts'
import { plain } from './print.ts'
import { table } from './table.ts'

export function spaceLines({ folder, lineages, pending }: ArchiveReport): string[] {
  if (lineages.length === 0) return [say('archive/empty')]
  const size = bytes(lineages.reduce((sum, one) => sum + one.bytes, 0))
  return [
    ...table(
      { titles: ['lineage', 'sessions', 'size', 'last', 'project'], numeric: ['sessions', 'size'] },
      lineages.map((one) => [
        shortId(one.id),
        number(one.sessions),
        bytes(one.bytes),
        localTime(one.lastAt),
        one.cwd ?? '',
      ]),
    ),
    '',
    say('archive/space', { folder: plain(folder), size }),
    ...(pending.sessions > 0
      ? [say('archive/pending', { sessions: pending.sessions, size: bytes(pending.bytes) })]
      : []),
  ]
}

export function prunedLines({ pruned }: ArchiveReport, dryRun: boolean | undefined): string[] {
  if (pruned.sessions === 0) return [say('archive/none-that-old')]
  return [say('archive/pruned', { dryRun, sessions: pruned.sessions, size: bytes(pruned.ownBytes) })]
}

function damageLines(
  { path, problem, damagedBytes, lostBytes, mendFrom }: ArchiveDamage,
  mended: boolean | undefined,
): string[] {
  const remedies = [
    ...mendFrom.map((copy) => say(`verify/from-${copy.kind}`, { mended, path: copy.path })),
    ...(lostBytes > 0 ? [say('verify/lost', { size: bytes(lostBytes) })] : []),
  ]
  return [say(`verify/${problem}`, { path, size: bytes(damagedBytes) }), ...remedies.map((line) => `  ${line}`)].map(
    plain,
  )
}

export function verificationLines(
  { ok, files, bytes: size, damaged }: Verification,
  mend: boolean | undefined,
): string[] {
  const canMend = !mend && damaged.some(({ mendFrom }) => mendFrom.length > 0)
  return [
    ...damaged.flatMap((damage) => damageLines(damage, mend)),
    say('verify/checked', {
      files,
      isClean: ok && files > 0,
      size: bytes(size),
      count: damaged.filter(({ mended }) => !mended).length,
    }),
    ...(canMend ? [say('verify/how-to-mend')] : []),
  ]
}
