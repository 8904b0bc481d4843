import { isDeepStrictEqual } from 'node:util'
import { ForgeError, isRecord, type JsonObject } from '@forge/transcript'
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import { hookCommand, type Launcher, ownCommand, ownCommandsIn } from './hook-command.ts'
import type { Runtime } from './runtime.ts'

type Hooks = Record<string, unknown[]>

function unusable(path: string, why: string): ForgeError {
  return new ForgeError('bad-settings', `${path} ${why}, so it was left as it is. Correct it and try again.`)
}

/** Strictly, as the runtime does: a file that it ignores must not look as if the hooks were working. */
function parseSettings(text: string, path: string): { settings: JsonObject; hooks: Hooks } {
  const errors: ParseError[] = []
  parse(text, errors, { disallowComments: true, allowTrailingComma: false })
  const [error] = errors
  if (error) {
    const before = text.slice(0, error.offset)
    const isTrailingComma = /,\s*$/.test(before) && /^[\]}]/.test(text.slice(error.offset))
    const what = isTrailingComma ? 'a comma before a closing bracket' : printParseErrorCode(error.error)
    throw unusable(path, `is not valid JSON (line ${before.split('\n').length}: ${what})`)
  }
  const settings: unknown = JSON.parse(text)
  if (!isRecord(settings)) throw unusable(path, 'does not hold a JSON object')
  const { hooks = {} } = settings
  if (!isRecord(hooks) || !Object.values(hooks).every(Array.isArray))
    throw unusable(path, 'has "hooks" that are not lists by event')
  return { settings, hooks: hooks as Hooks }
}

function wantedGroups(runtime: Runtime, launcher: Launcher | undefined): Hooks {
  const wanted: Hooks = {}
  if (!launcher) return wanted
  for (const { event, matcher, flags = [] } of runtime.hooks.entries) {
    const group = { ...(matcher ? { matcher } : {}), hooks: [hookCommand(launcher, [runtime.name, ...flags])] }
    wanted[event] = [...(wanted[event] ?? []), group]
  }
  return wanted
}

function ownGroups(hooks: Hooks): Hooks {
  const entries = Object.entries(hooks).map(
    ([event, groups]) => [event, groups.filter((group) => ownCommandsIn(group).length > 0)] as const,
  )
  return Object.fromEntries(entries.filter(([, groups]) => groups.length > 0))
}

function hooksOf(group: unknown): unknown[] {
  return isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []
}

/** The settings as they are apart from Forge, which no edit may change. */
function othersOnly({ settings, hooks }: { settings: JsonObject; hooks: Hooks }): unknown {
  const others = Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap((group) =>
      hooksOf(group).flatMap((hook) => (ownCommand(hook) ? [] : [[event, { ...(group as object), hooks: hook }]])),
    ),
  )
  return { ...settings, hooks: others.sort(([a], [b]) => `${a}`.localeCompare(`${b}`)) }
}

/** The places to delete, last first so that none moves another. A list that only Forge filled goes whole. */
function ownPlaces(hooks: Hooks, staying: Hooks): JSONPath[] {
  const isOwn = (group: unknown): boolean => hooksOf(group).length > 0 && hooksOf(group).every(ownCommand)
  const isEmptied = (event: string): boolean =>
    !staying[event] && Boolean(hooks[event]?.length && hooks[event].every(isOwn))
  const events = Object.keys(hooks)
  if (events.length > 0 && events.every(isEmptied) && Object.keys(staying).length === 0) return [['hooks']]
  const places = Object.entries(hooks).flatMap(([event, groups]): JSONPath[] => {
    if (isEmptied(event)) return [['hooks', event]]
    return groups.flatMap((group, index): JSONPath[] =>
      isOwn(group)
        ? [['hooks', event, index]]
        : hooksOf(group).flatMap((hook, at) => (ownCommand(hook) ? [['hooks', event, index, 'hooks', at]] : [])),
    )
  })
  return places.reverse()
}

/**
 * A settings file's text with Forge's hooks registered for `launcher`, or removed when there is none. The rest keeps its
 * order, indentation and line ends. Text that is already so comes back unchanged.
 */
export function withHooks(
  file: { text: string; path: string },
  runtime: Runtime,
  launcher: Launcher | undefined,
): string {
  const bom = file.text.startsWith('\ufeff') ? '\ufeff' : ''
  let text = file.text.slice(bom.length)
  if (text.trim() === '') text = '{}\n'
  const before = parseSettings(text, file.path)
  const wanted = wantedGroups(runtime, launcher)
  if (isDeepStrictEqual(ownGroups(before.hooks), wanted)) return file.text

  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent[0] === ' ' ? indent.length : 4, eol }
  const edit = (place: JSONPath, value?: unknown): void => {
    text = applyEdits(text, modify(text, place, value, { formattingOptions }))
  }
  for (const place of ownPlaces(before.hooks, wanted)) edit(place)
  for (const [event, groups] of Object.entries(wanted)) for (const group of groups) edit(['hooks', event, -1], group)

  const after = parseSettings(text, file.path)
  if (!isDeepStrictEqual(ownGroups(after.hooks), wanted) || !isDeepStrictEqual(othersOnly(after), othersOnly(before))) {
    throw unusable(file.path, 'could not be edited safely; it may hold a key twice')
  }
  return bom + text
}
