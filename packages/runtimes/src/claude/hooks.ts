import { join } from 'node:path'
import { ForgeError, type JsonObject, stringOf } from '@forge/transcript'
import { ownCommandsIn } from '../hook-command.ts'
import type { HookAnswer, HookDialect, HookEntry, HookEvent, HookSetup } from '../hooks.ts'
import type { Host } from '../runtime.ts'
import { objectAt } from './record.ts'
import { configFolder, enablesPlugin, hooksDisabledBy, settingsFiles } from './settings.ts'

/** One character more, and the model gets a preview and a path. Five hooks carry a 30,000-character summary easily. */
const ROOM = { limit: 10_000, hooks: 5 }

const ENTRIES: HookEntry[] = [
  { event: 'Stop' },
  { event: 'StopFailure' },
  { event: 'PostToolUse', matcher: '*' },
  { event: 'SessionEnd' },
  { event: 'SessionStart', matcher: 'startup|clear|compact' },
  ...Array.from({ length: ROOM.hooks - 1 }, (_, index) => ({
    event: 'SessionStart',
    matcher: 'startup|clear',
    flags: ['--slot', `${index + 2}`],
  })),
]

function required(payload: JsonObject, key: string): string {
  const value = stringOf(payload[key])
  if (!value) throw new ForgeError('bad-payload', `The hook's input has no ${key}.`)
  return value
}

function parse(payload: JsonObject, { env }: Host): HookEvent | undefined {
  const name = required(payload, 'hook_event_name')
  if (payload.agent_id || !ENTRIES.some(({ event }) => event === name)) return undefined
  const occasion = {
    sessionId: required(payload, 'session_id'),
    path: required(payload, 'transcript_path'),
    // The payload's folder follows every `cd`.
    project: env.CLAUDE_PROJECT_DIR || required(payload, 'cwd'),
    processId: env.CLAUDE_PID || undefined,
    headless: env.CLAUDE_CODE_ENTRYPOINT?.startsWith('sdk') === true,
  }
  const reportedWindow = Number(objectAt(payload, 'context_window').context_window_size) || undefined
  const { source } = payload
  if (name === 'Stop') {
    const lastReply = stringOf(payload.last_assistant_message)
    // The mod adds this field on the payload's way here, so it is absent whenever the mod is.
    return { ...occasion, kind: 'stop', reportedWindow, lastReply, hasMod: payload.forge_mod === true }
  }
  if (name === 'PostToolUse') return { ...occasion, kind: 'tool', reportedWindow }
  if (name !== 'SessionStart') return { ...occasion, kind: name === 'StopFailure' ? 'api-error' : 'end' }
  if (source === 'compact') return { ...occasion, kind: 'compacted' }
  return source === 'startup' || source === 'clear' ? { ...occasion, kind: 'start', cause: source } : undefined
}

function render(answer: HookAnswer, event: HookEvent): JsonObject {
  if (answer.kind === 'block') return { decision: 'block', reason: answer.request }
  const hookEventName = event.kind === 'tool' ? 'PostToolUse' : 'SessionStart'
  return {
    systemMessage: answer.toUser,
    hookSpecificOutput: answer.toAgent && { hookEventName, additionalContext: answer.toAgent },
  }
}

function setup(host: Host, project: string): HookSetup {
  const files = settingsFiles(host, project)
  const events = [...new Set(ENTRIES.map(({ event }) => event))]
  const registered = files.map(({ path, values }) => {
    const under = (event: string): string[] => ownCommandsIn(objectAt(values, 'hooks')[event])
    const isShort = (event: string): boolean =>
      under(event).length < ENTRIES.filter((entry) => entry.event === event).length
    return { path, commands: events.flatMap(under), missing: events.filter(isShort) }
  })
  return {
    registered: registered.filter(({ commands }) => commands.length > 0),
    byPlugin: enablesPlugin(files),
    disabledBy: hooksDisabledBy(files),
  }
}

export function claudeHooks(host: Host): HookDialect {
  return {
    parse: (payload) => parse(payload, host),
    render,
    room: ROOM,
    waysOn:
      'Go on with the latest turns as well (/forge:reload, or leave and run "forge reload --resume"), or without them (/clear).',
    entries: ENTRIES,
    settingsPath: (scope, project) =>
      join(scope === 'user' ? configFolder(host) : join(project, '.claude'), 'settings.json'),
    setup: (project) => setup(host, project),
  }
}
