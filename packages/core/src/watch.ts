// The entry for `@forge/watch`. It is not part of the packed library.
export { answerReport } from './autopilot/answer-report.ts'
export { waitForReply } from './autopilot/file-lag.ts'
export { type Event, type Order, Report } from './autopilot/protocol.ts'
export { Forge, watcherForge } from './context/forge.ts'
export { readFacts } from './control/facts.ts'
export { autopilotStatusOf } from './control/status.ts'
export { type Digest, digestOf } from './handoffs/digest.ts'
export { withConversation } from './sessions/scan.ts'
