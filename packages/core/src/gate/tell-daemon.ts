import { connect } from 'node:net'
import type { HookEvent } from '@forge/runtimes'
import type { Listener } from './triage.ts'

const PATIENCE_MS = 300
/** Within the daemon's limit for a message, however it is encoded. A longer command is approved by nobody. */
const LONGEST_SUBJECT = 8000

function detailsOf(event: HookEvent): object {
  if (event.kind === 'permission') return { tool: event.tool, subject: event.subject.slice(0, LONGEST_SUBJECT) }
  if (event.kind === 'api-error') return { error: event.error, errorText: event.text?.slice(0, LONGEST_SUBJECT) }
  return event.kind === 'stop'
    ? { lastReply: event.lastReply?.slice(-100), jobs: [event.jobs ?? []].flat().slice(0, 10) }
    : {}
}

/** Sends one line and waits for no answer. A daemon that misses it finds the pane by polling. */
export function tellDaemon({ address: { host, port, token }, pane }: Listener, event: HookEvent): Promise<void> {
  const { kind, sessionId, path, project, processId } = event
  const message = { token, kind, pane, sessionId, path, project, processId, ...detailsOf(event) }
  const socket = connect({ host, port, timeout: PATIENCE_MS })
  const leave = (): void => void socket.destroy()
  socket.on('timeout', leave).on('error', leave)
  socket.end(`${JSON.stringify(message)}\n`, leave)
  return new Promise((done) => socket.on('close', () => done()))
}
