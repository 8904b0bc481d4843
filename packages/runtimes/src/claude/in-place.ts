// A reload in place leaves a compaction boundary in the file, then the packet, and then the tail a second time. The
// client writes those rows: each copy has a new uuid and names its original in `copyOf`, and none has a `forge` field.
import { type JsonObject, stringOf } from '@forge/system'
import { RED_LINES_MARK, readGap, SEARCH_LIMIT, type Segment } from '@forge/transcript'
import { markOf } from '../records.ts'
import { textsOf } from './record.ts'

/**
 * How far back earlier reloads in place are read through. It is half the search limit, so that a cut there still finds
 * its prompt.
 */
const READ_THROUGH = SEARCH_LIMIT / 2

/** Forge's mark on a row: its `forge` field, or for a message that the mod handed the client, what its text shows. */
export function ownMark(record: JsonObject): JsonObject {
  if (record.rowSource !== 'hook' || record.type !== 'user' || record.isMeta) return markOf(record)
  const [text = ''] = textsOf(record)
  if (text.startsWith('<forge-handoff>')) return { kind: 'packet' }
  if (text.startsWith(RED_LINES_MARK)) return { kind: 'red-lines' }
  const gap = readGap(text)
  return gap ? { kind: 'gap', ...gap } : markOf(record)
}

export function isCopy(record: JsonObject): boolean {
  return typeof record.copyOf === 'string'
}

/** Gives a copy its original's id, so that the two count as one message from here on. */
export function asOriginal(record: JsonObject): JsonObject {
  const uuid = stringOf(record.copyOf)
  return uuid === undefined ? record : { ...record, uuid, copyOf: undefined }
}

function isFromMod({ rows }: Segment): boolean {
  return rows.every(({ native }) => !(native as JsonObject).forge)
}

function isInPlacePacket(segment: Segment): boolean {
  return segment.kind === 'packet' && isFromMod(segment)
}

/** What has been in the context since the latest reload in place, newest first, with its packet last. */
export function* sinceReload(segmentsFromEnd: Iterable<Segment>): Generator<Segment, void> {
  for (const segment of segmentsFromEnd) {
    yield segment
    if (isInPlacePacket(segment)) return
  }
}

/**
 * The conversation through the recent reloads in place, each message once. A copy stands for its original, except for
 * a prompt that was copied in front of a gap: the steps that the gap left out come back, and the prompt before them.
 */
export function* throughReloads(segmentsFromEnd: Iterable<Segment>, fileSize: number): Generator<Segment, void> {
  const given = new Set<string>()
  let lead: Segment[] = []
  // A fork of the session begins at its packet, and has no originals.
  let unreplaced: Segment[] = []
  for (const segment of segmentsFromEnd) {
    const isGap = segment.kind === 'gap' && isFromMod(segment)
    if (isInPlacePacket(segment)) {
      if ((segment.rows[0]?.offset ?? 0) < fileSize - READ_THROUGH) return yield* [...lead, segment]
      unreplaced = [...lead, segment]
      lead = []
    } else if (isGap || lead.length > 0) lead.push(segment)
    else {
      if (segment.kind === 'step') unreplaced = []
      const rows = segment.rows.filter(({ id }) => !given.has(id))
      for (const { id, handle } of rows) if (handle) given.add(id)
      if (rows.length === segment.rows.length) yield segment
      else if (segment.kind === 'aside' && rows.length > 0) yield { ...segment, rows }
    }
  }
  yield* [...unreplaced, ...lead]
}
