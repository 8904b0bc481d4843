// Every runtime has taken the shape of its hooks from Claude Code, and differs from that only in details.

import { forgeError } from '@forge/messages'
import { type JsonObject, stringOf } from '@forge/system'
import { ownCommandsIn } from './hook-command.ts'
import type { HookAnswer, HookEntry, HookEvent, HookOrigin, HookSetup } from './hooks.ts'
import { objectAt } from './records.ts'
import type { SettingsFile } from './settings.ts'

export function required(payload: JsonObject, key: string): string {
  const value = stringOf(payload[key])
  if (!value) throw forgeError('bad-payload/missing', { key })
  return value
}

/** Whether the payload's event is among `entries`. Of a subagent's events, only a permission request counts. */
export function isHooked(payload: JsonObject, entries: readonly HookEntry[]): boolean {
  const name = required(payload, 'hook_event_name')
  return (!payload.agent_id || name === 'PermissionRequest') && entries.some(({ event }) => event === name)
}

export function eventOf(payload: JsonObject, place: Omit<HookOrigin, 'sessionId' | 'path'>): HookEvent | undefined {
  const origin = { ...place, sessionId: required(payload, 'session_id'), path: required(payload, 'transcript_path') }
  const reportedWindow = Number(objectAt(payload, 'context_window').context_window_size) || undefined
  const { hook_event_name: name, source } = payload
  if (name === 'Stop') {
    const lastReply = stringOf(payload.last_assistant_message)
    // The mod adds this field on the payload's way here, so it is absent whenever the mod is.
    const hasMod = payload.forge_mod === true
    return { ...origin, kind: 'stop', reportedWindow, lastReply, hasMod, jobs: payload.session_crons }
  }
  if (name === 'PostToolUse') return { ...origin, kind: 'tool', reportedWindow }
  if (name === 'UserPromptSubmit') return { ...origin, kind: 'prompt', text: stringOf(payload.prompt) }
  if (name === 'StopFailure')
    return {
      ...origin,
      kind: 'api-error',
      error: stringOf(payload.error),
      text: stringOf(payload.last_assistant_message),
    }
  if (name === 'PermissionRequest') {
    const { command, file_path: file, notebook_path: notebook, url } = objectAt(payload, 'tool_input')
    const subject = stringOf(command ?? file ?? notebook ?? url) ?? ''
    return { ...origin, kind: 'permission', tool: `${payload.tool_name}`, subject }
  }
  if (name !== 'SessionStart') return { ...origin, kind: 'end' }
  if (source === 'resume') return { ...origin, kind: 'resumed' }
  // In a reload in place, the mod gives the red lines itself.
  if (source === 'compact') return payload.forge_mod === true ? undefined : { ...origin, kind: 'compacted' }
  return source === 'startup' || source === 'clear' ? { ...origin, kind: 'start', cause: source } : undefined
}

/** Codex fails a hook over a key that it does not know, so none may be added here. */
export function render(answer: HookAnswer, event: HookEvent): JsonObject {
  if (answer.kind === 'block') return { decision: 'block', reason: answer.request }
  const hookEventName =
    event.kind === 'tool' ? 'PostToolUse' : event.kind === 'prompt' ? 'UserPromptSubmit' : 'SessionStart'
  return {
    systemMessage: answer.toUser,
    hookSpecificOutput: answer.toAgent && { hookEventName, additionalContext: answer.toAgent },
  }
}

export function registeredIn(files: SettingsFile[], entries: readonly HookEntry[]): HookSetup['registered'] {
  const events = [...new Set(entries.map(({ event }) => event))]
  const registered = files.map(({ path, values }) => {
    const under = (event: string): string[] => ownCommandsIn(objectAt(values, 'hooks')[event])
    const isShort = (event: string): boolean =>
      under(event).length < entries.filter((entry) => entry.event === event).length
    return { path, commands: events.flatMap(under), missing: events.filter(isShort) }
  })
  return registered.filter(({ commands }) => commands.length > 0)
}
