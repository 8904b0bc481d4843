import { type JsonObject, parseObject, stringOf } from '@forge/system'
import { type LineFile, SEARCH_LIMIT } from '@forge/transcript'
import { objectAt, openingRecords } from '../records.ts'
import { attachmentType, isBoundary, textsOf } from './record.ts'

/** Rows outside the conversation that make a session the same session to its user. The last of each type counts. */
const CARRIED = ['custom-title', 'ai-title', 'agent-name', 'agent-setting', 'mode', 'permission-mode', 'worktree-state']
const NEAR = 1024 * 1024
const MODEL_WORD = 'knowledgeCutoff"'

/** Each kind of row that is looked for, with a word that it holds and how far back the search goes. */
const SOUGHT = [
  { kind: 'custom-title', word: 'customTitle"', reach: SEARCH_LIMIT },
  { kind: 'ai-title', word: 'aiTitle"', reach: SEARCH_LIMIT },
  { kind: 'permission-mode', word: 'permission-mode"', reach: SEARCH_LIMIT },
  { kind: 'worktree-state', word: 'worktree-state"', reach: SEARCH_LIMIT },
  { kind: 'model', word: MODEL_WORD, reach: SEARCH_LIMIT },
  { kind: 'compact_boundary', word: 'compact_boundary"', reach: SEARCH_LIMIT },
  // Little is lost without these, and each word that is absent costs a pass over its whole reach.
  { kind: 'agent-name', word: 'agent-name"', reach: NEAR },
  { kind: 'agent-setting', word: 'agent-setting"', reach: NEAR },
  { kind: 'mode', word: 'mode":', reach: NEAR },
  { kind: 'summary', word: 'summary":', reach: NEAR },
]

export interface SessionState {
  carried: JsonObject[]
  title: string | undefined
  /** The only record of a `[1m]` suffix, and so of a 1M window. */
  modelAttachment: JsonObject | undefined
  lastBoundary: number | undefined
  /** The kinds of row whose latest may lie further back than the search went. */
  uncertain: string[]
}

function kindOf(record: JsonObject): unknown {
  return record.isSidechain ? undefined : (attachmentType(record) ?? record.subtype ?? record.type)
}

/** One cheap pass over the end of the file, for everything that the tail itself may not hold. */
export function readState(file: LineFile): SessionState {
  const latest = new Map<unknown, JsonObject>()
  let lastBoundary: number | undefined
  file.search(Object.fromEntries(SOUGHT.map(({ word, reach }) => [word, reach])), (line, word) => {
    const record = parseObject(line.text) ?? {}
    if (!SOUGHT.some((sought) => sought.word === word && sought.kind === kindOf(record))) return false
    if (isBoundary(record)) lastBoundary = line.offset
    latest.set(kindOf(record), record)
    return true
  })
  const isPartial = file.size > SEARCH_LIMIT
  const uncertain = isPartial && !latest.has('permission-mode') ? ['permission-mode'] : []
  // Otherwise use the session's first rows, but not for the permission mode: a wide one may have been revoked.
  for (const record of file.size > NEAR ? openingRecords(file) : []) {
    const kind = `${kindOf(record)}`
    if (record.type === 'assistant') break
    if (latest.has(kind) || kind.endsWith('mode')) continue
    latest.set(kind, record)
    if (kind === 'custom-title' || kind === 'worktree-state') uncertain.push(kind)
  }
  const field = (type: string, key: string): string | undefined => stringOf(latest.get(type)?.[key]) || undefined
  return {
    carried: CARRIED.map((type) => latest.get(type)).filter((record) => record !== undefined),
    title: field('custom-title', 'customTitle') ?? field('ai-title', 'aiTitle') ?? field('summary', 'summary'),
    modelAttachment: latest.get('model'),
    lastBoundary,
    uncertain,
  }
}

export function announcedModel(state: Pick<SessionState, 'modelAttachment'>): string | undefined {
  return stringOf(objectAt(objectAt(state.modelAttachment ?? {}, 'attachment'), 'identity').modelId)
}

/**
 * The announced model alone, for a hook. A client that announces its model does so at a session's start, so without
 * such a row there, only the very end is searched.
 */
export function findAnnouncedModel(file: LineFile): string | undefined {
  let found: JsonObject | undefined
  for (const record of openingRecords(file)) {
    if (record.type === 'assistant') break
    if (kindOf(record) === 'model') found = record
  }
  file.search({ [MODEL_WORD]: found ? SEARCH_LIMIT : NEAR }, ({ text }) => {
    const record = parseObject(text) ?? {}
    if (kindOf(record) === 'model') found = record
    return found === record
  })
  return announcedModel({ modelAttachment: found })
}

export function summaryAfter(file: LineFile, boundary: number): string | undefined {
  for (const line of file.linesFrom(boundary, NEAR)) {
    const record = parseObject(line.text)
    if (record?.isCompactSummary) return textsOf(record).join('\n')
  }
  return undefined
}

export function hasBoundarySince(file: LineFile, offset: number): boolean {
  let found = false
  file.search({ 'compact_boundary"': Math.min(file.size - offset, SEARCH_LIMIT) }, (line) => {
    found = line.offset >= offset && kindOf(parseObject(line.text) ?? {}) === 'compact_boundary'
    return found
  })
  return found
}
