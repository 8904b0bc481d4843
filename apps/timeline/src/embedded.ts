import type { Overview, Timeline } from '@forge/core/apps'

/** What an exported page holds in place of a server. */
export interface Embedded {
  overview: Overview
  timelines: Timeline[]
  exportedAt: string
}
