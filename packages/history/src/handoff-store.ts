import { join } from 'node:path'
import { forgeError } from '@forge/messages'
import { namesIn, parseObject, readText, type Writes } from '@forge/system'
import * as z from 'zod/mini'

const FORMAT = 1

const Heading = z.object({
  at: z.string(),
  session: z.string(),
  lineage: z.string(),
  /** Who wrote it: `gate`, `asked`, `edited` or `injected`. */
  origin: z.string(),
  /** The row after which it was written. If null, no reload takes this handoff, and only its summary is used. */
  anchor: z.nullable(z.string()),
})

export type StoredHandoff = z.infer<typeof Heading> & { note: string; summary: string | undefined }

const NOTE = '<!-- forge:note -->'
const SUMMARY = '<!-- forge:summary -->'
const LAYOUT = new RegExp(`^---\n(.*?)\n---\n+${NOTE}\n(.*?)(?:\n${SUMMARY}\n(.*))?$`, 's')

// A line of the text that looks like a divider gains a backslash, and so does one that already has some.
function escaped(text: string): string {
  return text.replace(/^(\\*<!-- forge:)/gm, '\\$1')
}

function unescaped(text: string): string {
  return text.trim().replace(/^\\(\\*<!-- forge:)/gm, '$1')
}

function render({ note, summary, ...heading }: StoredHandoff): string {
  const fields = Object.entries({ format: FORMAT, ...heading }).map(
    ([key, value]) => `${key}: ${JSON.stringify(value)}`,
  )
  const parts = [NOTE, escaped(note), ...(summary === undefined ? [] : [SUMMARY, escaped(summary)])]
  return `---\n${fields.join('\n')}\n---\n\n${parts.join('\n\n')}\n`
}

function parse(text: string, path: string): StoredHandoff {
  const [, fields = '', note = '', summary] = LAYOUT.exec(text) ?? []
  const values = parseObject(`{${fields.replace(/^(\w+):/gm, '"$1":').replaceAll('\n', ',')}}`)
  if (Number(values?.format) > FORMAT) throw forgeError('newer-format', { path })
  const heading = Heading.safeParse(values)
  if (!heading.success) throw forgeError('handoff-damaged', { path })
  return { ...heading.data, note: unescaped(note), summary: summary === undefined ? undefined : unescaped(summary) }
}

export function handoffPath(home: string, name: string): string {
  return join(home, 'handoffs', `${name}.md`)
}

/** The time in a new name: the handoff's own, or just after the session's newest if the clock has been set back. */
function stampFor(home: string, { session, at }: StoredHandoff): string {
  const [, ...parts] = /\/(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{3})Z/.exec(newestHandoffName(home, session)) ?? []
  const newestMs = Date.parse(`${parts.slice(0, 3).join('-')}T${parts.slice(3, 6).join(':')}.${parts[6]}Z`)
  return (newestMs >= Date.parse(at) ? new Date(newestMs + 1).toISOString() : at).replace(/[-:.]/g, '')
}

/** Stores a new version, and returns the name that finds it again. Names of one session sort in the order of storing. */
export function storeHandoff(home: string, handoff: StoredHandoff, writes: Writes): string {
  const name = `${handoff.session}/${stampFor(home, handoff)}-${crypto.randomUUID().slice(0, 4)}`
  writes.write(handoffPath(home, name), render(handoff))
  return name
}

export function readHandoff(home: string, name: string): StoredHandoff | undefined {
  const path = handoffPath(home, name)
  const text = readText(path)
  return text === undefined ? undefined : parse(text, path)
}

/** The names of a session's handoffs, oldest first. */
export function handoffNames(home: string, sessionId: string): string[] {
  const files = namesIn(join(home, 'handoffs', sessionId)).filter((file) => /^\d.*\.md$/.test(file))
  return files.sort().map((file) => `${sessionId}/${file.slice(0, -'.md'.length)}`)
}

/** Empty for a session that has none. */
export function newestHandoffName(home: string, sessionId: string): string {
  return handoffNames(home, sessionId).at(-1) ?? ''
}
