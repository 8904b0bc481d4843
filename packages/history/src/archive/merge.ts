import { ArchiveWriter } from './archive-writer.ts'
import type { ArchivedSession } from './archived-session.ts'
import { damageIn, mendDamage } from './damage.ts'

export interface ArchiveMerge {
  /** Files that were new, longer or mended. */
  added: number
  known: number
  /** The paths of the other archive's files that do not match their digests. */
  damaged: string[]
}

/** Adds to an archived session what another archive has of it. Of two versions of a file, the one here stays the latest. */
export async function mergeArchived(here: ArchivedSession, other: ArchivedSession): Promise<ArchiveMerge> {
  const files = other.fullest()
  // Without digests nothing vouches for the files here, so the other's count as the latest.
  const isTrusted = !here.hasDamagedDigests()
  const ownDamage = await damageIn(here, () => files)
  const mended = ownDamage.length > 0 ? await mendDamage(here, ownDamage) : 0
  const damaged = new Map((await damageIn(other)).map(({ version }) => [version.file, version]))
  const added = await ArchiveWriter.change(here, async (writer) => {
    const { runtime, fileName } = other.read()
    writer.digests.runtime ??= runtime
    writer.digests.fileName ??= fileName
    await writer.adopt()
    const own = [...writer.digests.versions]
    let count = 0
    for (const file of files) {
      const recorded = damaged.get(file.file)
      // A damaged copy is better than none. It keeps its digests, so that it is still known to be damaged.
      if (recorded && writer.versionsOf(file.name).length > 0) continue
      if (await writer.add(file, Number.POSITIVE_INFINITY, file.file)) count++
      if (recorded) for (const version of writer.versionsOf(file.name)) version.parts = recorded.parts
    }
    if (isTrusted) writer.makeLatest(own)
    return count
  })
  const changed = Math.min(files.length, added + mended)
  return {
    added: changed,
    known: files.length - changed,
    damaged: [...damaged.values()].map((version) => other.pathOf(version)),
  }
}
