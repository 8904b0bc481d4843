export { anchorOf, sinceAnchor } from './anchor.ts'
export { questionFor, renderCarryOn, wishIn } from './carry-on.ts'
export { type GatePoint, gatePoint } from './gate-point.ts'
export {
  afterError,
  atStop,
  type Crossing,
  dueAt,
  type GateFacts,
  isCrossing,
  postponed,
  type StopVerdict,
  standingOf,
} from './gate-rule.ts'
export { type Handoff, handoffFromFile, NOTE_BUDGET, readTags, renderTags } from './handoff.ts'
export { keepable } from './keepable.ts'
export { latestTurns } from './latest-turns.ts'
export { oversizedPacket, type Packet, renderPacket, type ScheduledJob } from './packet.ts'
export { inParts } from './parts.ts'
export { joinRedLines, oversizedRedLines, renderRedLines } from './red-lines.ts'
export { MID_TURN_NOTICE, type Request, renderRequest } from './request.ts'
export { type Attempt, MOST_REQUESTS, type Review, review } from './review.ts'
