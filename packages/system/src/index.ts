export type { Command, Environment } from './command.ts'
export { projectKey, retryIfBusy } from './file-system.ts'
export { filesUnder, namesIn, removeOlderThan, type TreeFile } from './file-tree.ts'
export { addTo } from './groups.ts'
export { hashOf, projectHash } from './hash.ts'
export { isRecord, type JsonObject, parseObject, stringOf } from './json.ts'
export { localIso } from './local-time.ts'
export { withLock } from './lock.ts'
export { projectFolders, realPath, resolvePath, worktreeFolders } from './paths.ts'
export { isRunning } from './processes.ts'
export { appendRotating } from './rotating-log.ts'
export { cannotStart, isOnPath, type Ran, runProgram } from './run-program.ts'
export { shellCommand, shellCommandIn, shellQuote } from './shell-command.ts'
export { statOf } from './stat.ts'
export {
  ifAllowed,
  ifPresent,
  onSystemError,
  openToRead,
  systemCode,
  systemReason,
  writeFailed,
} from './system-errors.ts'
export { decodeText, encodeLike, readText, textIfReadable } from './text-file.ts'
export { allOrNothing, copyPrivately, makeFolder, PRIVATE_FILE, PRIVATE_FOLDER, Writes, writeWhole } from './writes.ts'
