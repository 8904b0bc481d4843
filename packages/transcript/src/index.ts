export { ForgeError, type ForgeErrorKind, isForgeError, systemCode, systemReason, type Warning } from './errors.ts'
export { isRecord, type JsonObject, parseObject, stringOf } from './json.ts'
export { type Line, LineFile, ROW_LIMIT, SEARCH_LIMIT } from './line-file.ts'
export {
  CLOSING_LINE,
  CORRECTION_MARK,
  type Descent,
  forgeLine,
  GATE_MARK,
  PACKET_MARK,
  RECALL_MARK,
  RED_LINES_MARK,
  REQUEST_MARK,
  readDescent,
  readGap,
  renderDescent,
  renderGap,
  startsWithMark,
} from './marks.ts'
export { isRunning } from './processes.ts'
export type { Said } from './said.ts'
export { scanLines } from './scan-lines.ts'
export type {
  Compaction,
  Entry,
  Model,
  Part,
  Prompt,
  Row,
  Segment,
  Step,
  Tokenizer,
  Usage,
} from './segment.ts'
export { makesCalls, replyTextOf } from './segment.ts'
export { statOf } from './stat.ts'
export { decodeText, type Encoding, encodingOf, readText, withPlainLineEnds } from './text-file.ts'
export type { Action, WorkingState } from './work.ts'
