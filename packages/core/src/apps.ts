// The entry for Forge's own MCP server and timeline. It is not part of the packed library.
export { RECALL_MARK } from '@forge/transcript'
export { port, requested } from './config/values.ts'
export { newestSession, sessionOfParent } from './sessions/of-agent.ts'
export type { SummaryChange } from './timeline/changes.ts'
export type { LineageSummary, Living } from './timeline/living.ts'
export {
  type Overview,
  overview,
  type Pulse,
  pulse,
  type Timeline,
  type TimelineNode,
  timeline,
} from './timeline/timeline.ts'
export { writeUserFile } from './user-file.ts'
