import type { GateEvent } from '@forge/control'
import type { SessionRecord } from '@forge/history'
import type { GatedEvent, Runtime } from '@forge/runtimes'
import type { EventContext } from '../control/facts.ts'

export function eventContextOf(runtime: Runtime, event: GatedEvent): EventContext {
  const reportedWindow = 'reportedWindow' in event ? event.reportedWindow : undefined
  const { project, launch } = event
  return { runtime, project, processId: Number(event.processId) || undefined, reportedWindow, launch }
}

export interface Caller {
  /** When the hook's process began. */
  startedAt: number
  hasDaemon: boolean
}

/** The reducer's event, with the reply left empty. Only `answerForGate` needs that, and fills it in. */
export function gateEventOf(event: GatedEvent, { client }: SessionRecord, call: Caller): GateEvent {
  if (event.kind !== 'stop') return { kind: event.kind === 'tool' ? 'tool-used' : event.kind }
  // A mod counts only if it has reported to this $FORGE_HOME. It may have been given another.
  const hasMod = event.hasMod && `${client?.processId}` === event.processId
  const listener = hasMod ? 'mod' : call.hasDaemon ? 'daemon' : undefined
  return { kind: 'stopping', listener, startedAt: call.startedAt, reply: '', previousSummary: undefined }
}
