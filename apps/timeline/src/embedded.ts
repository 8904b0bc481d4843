import type { Overview, Timeline } from './model/timeline.ts'

/** What an exported page holds in place of a server. */
export interface Embedded {
  overview: Overview
  timelines: Timeline[]
  exportedAt: string
}
