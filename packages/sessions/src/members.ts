import { basename, dirname, join } from 'node:path'
import { readTags } from '@forge/handoff'
import { archiveFolder, type Lineages, type RecordedReload } from '@forge/history'
import { orUndefined, shortId } from '@forge/messages'
import type { Runtime } from '@forge/runtimes'
import { filesUnder, hashOf, parseObject, statOf } from '@forge/system'
import { RECALL_MARK, type Said, startsWithMark } from '@forge/transcript'
import { lineageOf } from './describe.ts'
import { findLineage, locateSession } from './find.ts'
import type { Forge } from './forge.ts'
import { withSession } from './scan.ts'

/** One session of a lineage, and the places where its file may be. */
export interface Member {
  id: string
  runtime: Runtime
  paths: string[]
  /** The start of its id, by which a ref names it. */
  name: string
}

/** A file of rows, or one that holds a single tool output. */
export interface Source {
  member: Member
  path: string
  /** What a ref calls it. */
  name: string
  isRows: boolean
}

export interface Scope {
  lineage: string
  /** Oldest first. */
  members: Member[]
}

/** Every session that these reloads name. */
export function membersOf(forge: Forge, reloads: RecordedReload[]): Member[] {
  const members = new Map<string, Member>()
  for (const { from, to, runtime, lineage } of reloads) {
    for (const { id, path } of [from, to]) {
      const member = members.get(id) ?? { id, runtime: forge.runtimeNamed(runtime), paths: [], name: id }
      const archived = join(archiveFolder(forge.home, lineage), `${id}.jsonl`)
      members.set(id, { ...member, paths: [...new Set([...member.paths, path, archived])].filter(Boolean) })
    }
  }
  return [...members.values()]
}

function withShortNames(members: Member[], lineages: Lineages): Member[] {
  const ids = new Set([...lineages.all().values()].flat().flatMap(({ from, to }) => [from.id, to.id]))
  const uses = new Map<string, number>()
  for (const id of ids) uses.set(shortId(id), (uses.get(shortId(id)) ?? 0) + 1)
  const isClear = (id: string): boolean => (uses.get(shortId(id)) ?? 0) === (ids.has(id) ? 1 : 0)
  return members.map((member) => (isClear(member.id) ? { ...member, name: shortId(member.id) } : member))
}

/** The named session itself, which may be in no reload yet, or lie elsewhere than it did. */
function subjectOf(forge: Forge, name: string | undefined): (Member & { lineage: string }) | undefined {
  const file = orUndefined(() => locateSession(forge, name), 'session-not-found', 'no-session')
  if (!file) return undefined
  const { runtime, path } = file
  const [id, lineage] = withSession(file, (session) => [session.id, lineageOf(forge, session)] as const)
  return { id, name: id, runtime, paths: [path], lineage }
}

export async function scopeOf(forge: Forge, session: string | undefined): Promise<Scope> {
  const lineages = forge.lineages()
  const subject = subjectOf(forge, session)
  const lineage = lineages.rootOf(subject?.lineage ?? (await findLineage(forge, session)).lineage)
  const members = membersOf(forge, lineages.reloadsOf(lineage))
  const known = members.find(({ id }) => id === subject?.id)
  if (known && subject) known.paths = [...new Set([...subject.paths, ...known.paths])]
  else if (subject) members.push(subject)
  return { lineage, members: withShortNames(members, lineages) }
}

/** Of a session and its copy in the archive, the fuller. Undefined when both are gone. */
export function fileOf({ paths }: Pick<Member, 'paths'>): string | undefined {
  const sized = paths.flatMap((path) => (statOf(path)?.isFile() ? { path, size: statOf(path)?.size ?? 0 } : []))
  return sized.sort((a, b) => b.size - a.size)[0]?.path
}

/** A session's own file, and then its side files: earlier files that it goes on from, and long tool output. */
export function sourcesOf(member: Member): Source[] {
  const path = fileOf(member)
  const folders = member.paths.map((one) => join(dirname(one), member.id)).filter((one) => statOf(one)?.isDirectory())
  const sides = [
    ...folders
      .flatMap((folder) => filesUnder(folder).map(({ name }) => join(folder, name)))
      .filter((one) => !member.runtime.messageReader.isOfSubagent?.(one)),
    ...(path ? withSession({ runtime: member.runtime, path }, (session) => session.sideFiles()) : []),
  ]
  const files = new Map(sides.filter((side) => statOf(side)?.isFile()).map((side) => [basename(side), side]))
  return [
    ...(path ? [{ member, path, name: member.name, isRows: true }] : []),
    ...[...files].map(([name, side]) => ({
      member,
      path: side,
      name: `${member.name}.${hashOf(name).slice(0, 6)}`,
      isRows: name.endsWith('.jsonl'),
    })),
  ]
}

function isForges({ kind, text }: Said): boolean {
  if (kind === 'call') return /^recall(_show)? \{|forge.reload__|\bforge recall /.test(text.slice(0, 200))
  return kind === 'output'
    ? text.slice(0, 300).includes(RECALL_MARK)
    : startsWithMark(text) || /^(<forge-handoff>\n|\[Forge: )/.test(text)
}

/** What a line of a session says. A handoff is left out of its reply, since it is stored by itself. */
export function saidOn(line: string, runtime: Runtime): Said[] {
  const record = parseObject(line)
  return (record ? runtime.messageReader.saidIn(record) : []).flatMap((said) => {
    const text = said.kind === 'reply' && said.text.includes('</forge-') ? readTags(said.text).rest : said.text
    return text.trim() === '' || isForges(said) ? [] : { ...said, text }
  })
}
