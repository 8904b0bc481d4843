import { type JsonObject, type LineFile, parseObject, SEARCH_LIMIT, stringOf } from '@forge/transcript'
import { openingRecords } from './opening.ts'
import { attachmentType, isBoundary, objectAt, textsOf } from './record.ts'

/** Rows outside the conversation that make a session the same session to its user. The last of each type counts. */
const CARRIED = ['custom-title', 'ai-title', 'agent-name', 'agent-setting', 'mode', 'permission-mode', 'worktree-state']
const WANTED = new RegExp(`"type": ?"(?:${CARRIED.join('|')}|summary|model)"|"logicalParentUuid"|"compact_boundary"`)
const SUMMARY_REACH = 1024 * 1024

export interface SessionState {
  carried: JsonObject[]
  title: string | undefined
  /** The only record of a `[1m]` suffix, and so of a 1M window. */
  modelAttachment: JsonObject | undefined
  lastBoundary: number | undefined
  /** The file goes back further than the search did. */
  partial: boolean
}

/** One cheap pass over the end of the file, for everything that the tail itself may not hold. */
export function readState(file: LineFile): SessionState {
  const latest = new Map<unknown, JsonObject>()
  let lastBoundary: number | undefined
  const consider = (record: JsonObject): void => {
    const key = attachmentType(record) ?? record.type
    if (!record.isSidechain && !latest.has(key)) latest.set(key, record)
  }
  for (const line of file.findFromEnd(WANTED)) {
    const record = parseObject(line.text) ?? {}
    if (isBoundary(record) && !record.isSidechain) lastBoundary ??= line.offset
    else consider(record)
  }
  // The client says these once, at the start. The permission mode is not taken from there: it may have been revoked.
  const partial = file.size > SEARCH_LIMIT
  if (partial && !latest.has('model')) {
    for (const record of openingRecords(file)) {
      if (attachmentType(record) === 'model' || /title|worktree/.test(`${record.type}`)) consider(record)
      if (record.type === 'assistant') break
    }
  }
  const field = (type: string, key: string): string | undefined => stringOf(latest.get(type)?.[key]) || undefined
  return {
    carried: CARRIED.map((type) => latest.get(type)).filter((record) => record !== undefined),
    title: field('custom-title', 'customTitle') ?? field('ai-title', 'aiTitle') ?? field('summary', 'summary'),
    modelAttachment: latest.get('model'),
    lastBoundary,
    partial,
  }
}

export function announcedModel(state: SessionState): string | undefined {
  return stringOf(objectAt(objectAt(state.modelAttachment ?? {}, 'attachment'), 'identity').modelId)
}

export function summaryAfter(file: LineFile, boundary: number): string | undefined {
  for (const line of file.linesFrom(boundary, SUMMARY_REACH)) {
    const record = parseObject(line.text)
    if (record?.isCompactSummary) return textsOf(record).join('\n')
  }
  return undefined
}
