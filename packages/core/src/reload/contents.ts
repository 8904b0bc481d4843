import { chooseTail, countTail, estimateText, measure, type Tail, type TailCounts } from '@forge/cut'
import { type Handoff, renderPacket, withoutForgeRows } from '@forge/handoff'
import type { Session } from '@forge/runtimes'
import { DEFAULT_RETAIN } from '../config/keys.ts'
import type { ReloadOptions } from './request.ts'

/** A tail may come out a tenth above its retain. */
const OVERSHOOT = 1.1
const LEAST_RETAIN = 1000

/** What the contents of a new session depend on, besides the retain. */
export interface Frame {
  source: Session
  options: ReloadOptions
  handoff: Handoff | undefined
  redLines: string | undefined
  lineage: string
  archive: string
  startupTokens: number
  /** The most that a new session should start with. */
  roomTokens: number
}

export interface Contents {
  retain: number
  tail: Tail
  counts: TailCounts
  packet: string
  /** The runtime's start-up text, the packet, the tail and the red lines. */
  startTokens: number
}

function contentsAt(retain: number, frame: Frame): Contents {
  const { source, options, handoff, lineage, archive } = frame
  const model = source.model()
  const segments = withoutForgeRows(source.segmentsFromEnd())
  const tail = chooseTail(measure(segments, { ...options, model }), retain)
  const counts = countTail(tail, model)
  // Nothing says what an injected file covers, so the runtime's summary goes along with it.
  const compactionSummary = tail.compaction?.summary ?? source.compactionSummary()?.summary
  const cut = {
    kind: tail.kind,
    turns: counts.turns,
    squashed: counts.squashed,
    thinkingDropped: counts.thinking.dropped,
  }
  const packet = renderPacket({ lineage, sourceId: source.id, handoff, compactionSummary, cut, archive })
  const around = estimateText(packet + (frame.redLines ?? ''), model.tokenizer)
  return { retain, tail, counts, packet, startTokens: Math.round(frame.startupTokens + around + tail.tokens) }
}

/** An explicit retain is obeyed. The default shrinks until the new session has room to work in. */
export function chooseContents(frame: Frame): Contents {
  let contents = contentsAt(frame.options.retain ?? DEFAULT_RETAIN, frame)
  // More than one round is needed only where a large step leaves no cut near the retain.
  while (
    frame.options.retain === undefined &&
    contents.startTokens > frame.roomTokens &&
    contents.retain > LEAST_RETAIN
  ) {
    const forTail = frame.roomTokens - (contents.startTokens - contents.tail.tokens)
    const retain = Math.min(forTail, contents.retain) / OVERSHOOT
    contents = contentsAt(Math.max(LEAST_RETAIN, Math.floor(retain / 1000) * 1000), frame)
    if (contents.counts.steps <= 1) break
  }
  return contents
}
