// The entry for what only Forge's own commands need. It is not part of the packed library.
export type { SummaryChange } from '@forge/handoff'
export { RECALL_MARK } from '@forge/transcript'
export { port, requested } from './config/values.ts'
export { shortId } from './sessions/describe.ts'
export { newestSession, sessionOfCaller } from './sessions/of-agent.ts'
export { addRedLines } from './setup/add-red-lines.ts'
export { allowRecall } from './setup/allow-recall.ts'
export { type Bearings, bearings } from './setup/bearings.ts'
export { applyPreset, currentPreset, type Preset } from './setup/presets.ts'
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
