import type { ProcessContext } from '@forge/config'

export {
  type ConfigReport,
  config,
  type ProcessContext,
  type RedLines,
  redLines,
} from '@forge/config'
export { ForgeError, type ForgeErrorKind, isForgeError, type Warning } from '@forge/messages'
export type { Menu, PaneState, Screen } from '@forge/pane'
export { classifyPane } from '@forge/runtimes'
export type { Resume, SessionRef, SessionRequest } from '@forge/sessions'
export {
  type Check,
  type Diagnosis,
  doctor,
  type InstallReport,
  type InstallRequest,
  install,
  type UninstallRequest,
  uninstall,
} from '@forge/setup'
export { type ArchiveReport, type ArchiveRequest, archive } from './archive/archive.ts'
export { type BackupProgress, type BackupReport, type BackupRequest, backup } from './archive/backup.ts'
export type { ArchiveDamage } from './archive/check-session.ts'
export type { FolderMove } from './archive/folder-map.ts'
export { type RelocateReport, type RelocateRequest, relocate } from './archive/relocate.ts'
export { type RestoreReport, type RestoreRequest, restore } from './archive/restore.ts'
export { type SyncReport, type SyncRequest, syncArchive } from './archive/sync.ts'
export { type Verification, type VerifyRequest, verifyArchive } from './archive/verify.ts'
export { type AutopilotReport, type AutopilotRequest, autopilot } from './autopilot/autopilot.ts'
export { type StatusLine, type StatusLineRequest, statusLine } from './autopilot/status-line.ts'
export { type ReloadIfNeededRequest, reloadIfNeeded } from './bot/reload-if-needed.ts'
export { type ExportReport, type ExportRequest, exportConversation } from './export/export.ts'
export { requestHandoff } from './gate/request-handoff.ts'
export { type AskRequest, askForHandoff } from './handoffs/ask.ts'
export { type EditRequest, editHandoff } from './handoffs/edit.ts'
export type { Ask } from './handoffs/obtain.ts'
export { type Handoffs, type HandoffVersion, handoffs } from './handoffs/versions.ts'
export { type History, type HistoryEntry, type HistoryRequest, history } from './history/history.ts'
export { type AutoRecall, type AutoRecallRequest, autoRecall } from './recall/auto.ts'
export { type Recall, type RecallHit, type RecallRequest, type RecallScope, recall } from './recall/recall.ts'
export { type RecalledMessage, type RecalledTurn, type RecallTurnRequest, recallTurn } from './recall/show.ts'
export { planReload, reload } from './reload/reload.ts'
export type { ReloadPlan, ReloadReport } from './reload/report.ts'
export type { ReloadRequest } from './reload/request.ts'
export { estimateTokens } from './sessions/estimate-tokens.ts'
export { type SessionList, type SessionSummary, type SessionsRequest, sessions } from './sessions/list.ts'
export { type Continuation, planContinue, prepareContinue } from './sessions/plan-continue.ts'
export { type Status, status } from './status/status.ts'

/** The earlier name of `ProcessContext`. */
export type Surroundings = ProcessContext
