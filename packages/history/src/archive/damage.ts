import { setImmediate as letTimersRun } from 'node:timers/promises'
import { ArchiveWriter } from './archive-writer.ts'
import type { ArchivedSession, NamedFile } from './archived-session.ts'
import type { Version } from './digests.ts'
import { intactPart, type Part } from './parts.ts'

export interface DamagedFile {
  version: Version
  /** The parts that do not match their digests, each with a file that has it intact, if there is one. */
  parts: (Part & { intactIn: string | undefined })[]
}

/** Checks a session's files against their digests. `others` gives the other copies, and is called only on damage. */
export async function damageIn(session: ArchivedSession, others: () => NamedFile[] = () => []): Promise<DamagedFile[]> {
  const { versions } = session.read()
  const damaged: DamagedFile[] = []
  let copies: NamedFile[] | undefined
  for (const version of versions) {
    const parts: DamagedFile['parts'] = []
    for (const part of version.parts) {
      await letTimersRun()
      if (intactPart(session.pathOf(version), part)) continue
      copies ??= [...others(), ...session.fullest()]
      const intactIn = copies.find(({ name, path }) => name === version.name && intactPart(path, part))?.path
      parts.push({ ...part, intactIn })
    }
    if (parts.length > 0) damaged.push({ version, parts })
  }
  return damaged
}

/** Puts back each damaged part that another file has intact, and gives how many those were. */
export function mendDamage(session: ArchivedSession, damaged: DamagedFile[]): Promise<number> {
  return ArchiveWriter.change(session, async (writer) => {
    let count = 0
    for (const { version, parts } of damaged) {
      for (const { intactIn, ...part } of parts) {
        const bytes = intactIn && intactPart(intactIn, part)
        if (!bytes) continue
        await writer.mend(version, part, bytes)
        count++
      }
    }
    return count
  })
}
