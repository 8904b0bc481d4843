export { archiveFolder, archiveSession } from './archive.ts'
export { DAEMON, type DaemonRecord, type PaneRef, paneIn, runningDaemon } from './daemon-record.ts'
export { type Feature, type FeatureToggle, isFor, readToggles, setToggle } from './feature-toggles.ts'
export { hookLastFired, recordHookFired } from './fired.ts'
export { handoffNames, handoffPath, readHandoff, type StoredHandoff, storeHandoff } from './handoff-store.ts'
export { logHookFailure, readHookFailures } from './hook-log.ts'
export { claimInstance, dismissInstance, runningInstance } from './instance.ts'
export { appendToJournal, type Reload, readJournal, reloadIn } from './journal.ts'
export { Lineages, type RecordedReload } from './lineages.ts'
export {
  pruneSessionRecords,
  readSessionRecord,
  type SessionRecord,
  updateSessionRecord,
  withSessionLock,
} from './session-record.ts'
export { readRecord, writeRecord } from './small-record.ts'
export { addWaiting, removeWaiting, type Waiting, waitingIn } from './waiting.ts'
