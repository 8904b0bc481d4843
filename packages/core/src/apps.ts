// The entry for what only Forge's own commands need. It is not part of the packed library.

export { finishInBackground } from './archive/background.ts'
export { answerReport } from './autopilot/answer-report.ts'
export { waitForReply } from './autopilot/file-lag.ts'
export { type Event, type Order, Report } from './autopilot/protocol.ts'
export { reloadWithoutMod } from './autopilot/without-mod.ts'
export { readFacts } from './control/facts.ts'
export { latestHandoff } from './handoffs/versions.ts'
export { newestSession, sessionOfCaller } from './sessions/of-agent.ts'
export { type SetupSummary, setupSummary } from './status/setup-summary.ts'
