export { archiveFolder, archiveSession } from './archive.ts'
export { filesUnder, type TreeFile } from './file-tree.ts'
export { lastFired, noteFired } from './fired.ts'
export { handoffNames, handoffPath, readHandoff, type StoredHandoff, storeHandoff } from './handoff-store.ts'
export { hashOf, projectHash } from './hash.ts'
export { logHookFailure, readHookFailures } from './hook-log.ts'
export { claimInstance, dismissInstance, runningInstance } from './instance.ts'
export { appendToJournal, type Reload, readJournal, reloadIn } from './journal.ts'
export { Lineages } from './lineages.ts'
export { withLock } from './lock.ts'
export { addToReloadList, readReloadList, removeFromReloadList } from './reload-list.ts'
export {
  pruneSessionRecords,
  readSessionRecord,
  type SessionRecord,
  updateSessionRecord,
  withSessionLock,
} from './session-record.ts'
export { readRecord, writeRecord } from './small-record.ts'
export { type Feature, isFor, readSwitches, type Switch, setSwitch } from './switches.ts'
export { addWaiting, removeWaiting, type Waiting, waitingIn } from './waiting.ts'
export { makeFolder, PRIVATE_FILE, PRIVATE_FOLDER, Writes, writeWhole } from './writes.ts'
