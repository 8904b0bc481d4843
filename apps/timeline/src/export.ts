import type { SessionRequest, Warning } from '@forge/core'
import { writeUserFile } from '@forge/core/apps'
import { forgeError } from '@forge/messages'
import { documentOf, OPENING } from './document.ts'
import { overview, timeline } from './model/timeline.ts'

export interface ExportRequest extends SessionRequest {
  out: string
  /** Every lineage. Otherwise a file that is passed on tells nothing of the others. */
  all?: boolean
  pageFiles: string
}

export async function exportTimeline(
  request: ExportRequest,
): Promise<{ path: string; reloads: number; warnings: Warning[] }> {
  const { lineages: known, chosen, warnings } = await overview(request, request.all)
  if (chosen === null && known.length > 0) throw forgeError('no-session/export')
  const lineages = known.filter(({ id }) => request.all || id === chosen)
  const timelines = lineages.map(({ id }) => timeline(request, id))
  const embedded = {
    // A warning names this machine's files.
    overview: { lineages, chosen, warnings: [] },
    timelines: timelines.map((one) => ({ ...one, warnings: [] })),
    exportedAt: new Date().toISOString(),
  }
  const all = [...warnings, ...timelines.flatMap((one) => [...one.notices, ...one.warnings])]
  return {
    path: writeUserFile(request, request.out, [documentOf(request.pageFiles, embedded)], OPENING),
    reloads: timelines.reduce((sum, { nodes }) => sum + nodes.length, 0),
    warnings: [...new Map(all.map((warning) => [warning.message, warning])).values()],
  }
}
