import { existsSync } from 'node:fs'
import { changeOf, type SummaryChange } from '@forge/handoff'
import type { RecordedReload } from '@forge/history'
import { type Forge, fileOf, handoffNamed, ifReadable, type Member, saidOn, treeOf } from '@forge/sessions'
import { shellCommandIn } from '@forge/system'
import { scanLines } from '@forge/transcript'

/** One reload. It goes by the id of the session that it made, or in place by its session and time. */
export interface TimelineNode {
  id: string
  from: string
  inPlace: boolean
  at: string
  /** When the context that it cut began. */
  bornAt: string | null
  trigger: string
  contextTokens: number | null
  startTokens: number | null
  note: string | null
  /** Null where no summary was written. */
  change: SummaryChange | null
  firstPrompt: string | null
  /** Null once the runtime has deleted the session. */
  resumeCommand: string | null
  /** It is the first reload off the main line. */
  branches: boolean
  /** `main` leads to the current session. `superseded` was never used, and a later reload took its place. */
  line: 'main' | 'fork' | 'superseded'
}

function firstSaidAt(member: Member | undefined): string | null {
  const path = member && fileOf(member)
  let at: string | null | undefined
  if (member && path) {
    scanLines(path, /"timestamp"/, ({ decode }) => {
      at = saidOn(decode(), member.runtime)[0]?.at
      return at === undefined
    })
  }
  return at ?? null
}

/** Newest first. */
export function nodesOf(forge: Forge, reloads: RecordedReload[]): TimelineNode[] {
  const { members, parents, main } = treeOf(forge, reloads)
  const superseded = new Set(reloads.map(({ supersedes }) => supersedes))
  const summaries = new Map<RecordedReload | undefined, string | undefined>()
  const nodes = reloads.map((reload): TimelineNode => {
    const { from, to, at, trigger, contextTokens, startTokens, firstPrompt, cwd } = reload
    const inPlace = reload.kind === 'in-place'
    const parent = parents.get(reload)
    const { note = null, summary } = handoffNamed(forge, reload.handoff) ?? {}
    summaries.set(reload, summary ?? summaries.get(parent))
    const folder = (): string | undefined => ifReadable({ runtime, path: to.path }, (session) => session.origin().cwd)
    const runtime = forge.runtimeNamed(reload.runtime)
    return {
      id: inPlace ? `${to.id}-${Date.parse(at)}` : to.id,
      ...{ from: from.id, inPlace, at, trigger, contextTokens, startTokens, note, firstPrompt },
      bornAt: parent?.at ?? firstSaidAt(members.get(from.id)),
      change: summary === undefined ? null : changeOf(summaries.get(parent) ?? '', summary),
      resumeCommand: existsSync(to.path) ? shellCommandIn(cwd ?? folder(), runtime.resumeCommand(to)) : null,
      branches: !main.has(reload) && (parent === undefined || main.has(parent)),
      line: main.has(reload) ? 'main' : superseded.has(to.id) ? 'superseded' : 'fork',
    }
  })
  return nodes.reverse()
}
