// The hook reads the state after a tool call, so it is checked by hand and not by a schema. A phase that is damaged
// counts as armed, which at worst asks for a handoff again.
import { isRecord, type JsonObject, stringOf } from '@forge/system/json'
import { ARMED, INITIAL_STATE, type Interruption, type Phase, type State } from './state.ts'

const POSITION = { tokens: 'number', offset: 'number' }
const REQUESTS = { requests: 'number', attempt: 'object' }
const OWNERSHIP = { owner: 'object', since: 'number' }
const TASK = { ...OWNERSHIP, task: 'object' }

const FIELDS: Record<Phase['name'], Record<string, string>> = {
  armed: {},
  due: { ...POSITION, ...REQUESTS },
  asking: { ...POSITION, ...REQUESTS, at: 'number' },
  settled: POSITION,
  compacted: {},
  waiting: TASK,
  planning: TASK,
  starting: TASK,
  fetching: { ...TASK, ...REQUESTS },
  building: TASK,
  swapping: { ...TASK, record: 'object' },
  switching: { ...TASK, successor: 'string' },
  resuming: OWNERSHIP,
}

function phaseOf(value: unknown): Phase {
  if (!isRecord(value) || typeof value.name !== 'string' || !Object.hasOwn(FIELDS, value.name)) return ARMED
  const fields = Object.entries(FIELDS[value.name as Phase['name']])
  return fields.every(([key, type]) => typeof value[key] === type && value[key] !== null) ? (value as Phase) : ARMED
}

function interruptionOf(value: unknown): Interruption | undefined {
  const { stage, isForced, sender } = isRecord(value) ? value : ({} as JsonObject)
  if (stage !== 'noticed' && stage !== 'stopped' && stage !== 'sending') return undefined
  return { stage, isForced: isForced === true, sender: stringOf(sender) }
}

function stateOf({ phase, interruption, failures, handoff, stop }: JsonObject): State {
  return {
    phase: phaseOf(phase),
    interruption: interruptionOf(interruption),
    failures: typeof failures === 'number' ? failures : 0,
    handoff: stringOf(handoff),
    stop: isRecord(stop)
      ? { at: `${stop.at}`, reason: `${stop.reason}`, turnedOnAt: stringOf(stop.turnedOnAt) }
      : undefined,
  }
}

/** Reads the state from a record of the older layout, which had no `control` field. */
function fromSeparateFields({ crossing, askedAt = 0, interruption, autopilot }: JsonObject): JsonObject {
  const { compacted, isHeld, ...rest } = isRecord(autopilot) ? autopilot : ({} as JsonObject)
  const { phase: name, ...position } = isRecord(crossing)
    ? crossing
    : ({ phase: compacted && 'compacted' } as JsonObject)
  const isCommitted = interruption !== 'noticed'
  const phase = { ...position, name: name === 'asked' ? 'asking' : name, at: askedAt, isCommitted }
  return { ...rest, phase, interruption: { stage: interruption, isForced: isHeld } }
}

/** The state in a session's stored record. */
export function restoreState(record: JsonObject | undefined): State {
  if (!record) return INITIAL_STATE
  return stateOf(isRecord(record.control) ? record.control : fromSeparateFields(record))
}
