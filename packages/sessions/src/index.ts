export { autopilotOnAt, autopilotStatusOf } from './autopilot-status.ts'
export {
  folderOf,
  hasConversation,
  hasConversationAfter,
  latestPrompt,
  lineageOf,
  reloadsBefore,
  requireConversation,
  titleOf,
} from './describe.ts'
export { type ChosenBy, findLineage, locateNewest, locateSession, noSessionHere, usingSession } from './find.ts'
export { Forge, watcherForge } from './forge.ts'
export { contextOf, gateOf, hintsOf, limitsOf, START_SHARE, startupTokensOf } from './gauge.ts'
export { latestSummary, requestFor } from './handoff-request.ts'
export { ifReadable, latestSessionOf } from './latest.ts'
export { fileOf, type Member, type Scope, type Source, saidOn, scopeOf, sourcesOf } from './members.ts'
export { canResume, hasContinued, newestFor } from './newest.ts'
export type { Resume, SessionRef, SessionRequest } from './request.ts'
export { folderWarnings, resumeOf } from './resume.ts'
export {
  allConversations,
  type Found,
  firstOf,
  openConversation,
  projectConversations,
  type SessionAt,
  withConversation,
  withSession,
} from './scan.ts'
export {
  type AnchoredHandoff,
  currentHandoff,
  handoffNamed,
  hasLatestHandoff,
  inheritedHandoff,
  isLeftBehind,
  isUsed,
  type NamedHandoff,
  ownHandoffs,
  saveHandoff,
  usableHandoff,
} from './stored-handoffs.ts'
export { treeOf } from './tree.ts'
export { LARGEST_SIDE_FILE, turnAt, withWholeOutput } from './turn.ts'
