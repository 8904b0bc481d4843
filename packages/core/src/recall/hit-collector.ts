import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { excerptAt, matchIn, type Query, sentenceAt } from '@forge/search'
import {
  type Forge,
  LARGEST_SIDE_FILE,
  type Member,
  type NamedHandoff,
  ownHandoffs,
  type Source,
  saidOn,
} from '@forge/sessions'
import { hashOf, statOf } from '@forge/system'
import { type Said, scanLines } from '@forge/transcript'

/** A word that is in more messages than this tells nothing, and reading on would only cost time. */
export const MOST_MATCHES = 10_000
const EXCERPT = 280
/** A ref says how far into its message a match lies, once that could be on a later page. */
const FAR = 4000

export type Role = 'user' | 'assistant' | 'handoff' | 'tool'

export const ROLES: Record<Said['kind'], Role> = {
  prompt: 'user',
  answer: 'user',
  reply: 'assistant',
  call: 'tool',
  output: 'tool',
}

export interface RecallHit {
  /** What `recallTurn` takes. It stays the same for as long as the session or its archive is there. */
  ref: string
  /** The session in which it was first said. */
  sessionId: string
  at: string | null
  role: Role
  excerpt: string
}

export type ScoredHit = RecallHit & { score: number }

export function handoffRef({ name }: Member, handoff: NamedHandoff): string {
  return `${name}:h${hashOf(handoff.name).slice(0, 6)}`
}

export function handoffText({ note, summary }: NamedHandoff): string {
  return summary ? `${note}\n\n${summary}` : note
}

/** Each message once. Sessions are read newest first, so that the original takes the place of its copies. */
export class HitCollector {
  private readonly exact = new Map<string, ScoredHit>()
  /** Messages in which a Chinese or Japanese query's words stand apart. They count only if nothing else is found. */
  private readonly loose = new Map<string, ScoredHit>()
  private readonly counts = { talk: 0, tool: 0 }

  constructor(
    private readonly forge: Forge,
    private readonly query: Query,
    private readonly withTools: boolean,
  ) {}

  get all(): ScoredHit[] {
    return [...(this.exact.size > 0 ? this.exact : this.loose).values()]
  }

  get isCutShort(): boolean {
    return this.counts.talk >= MOST_MATCHES || this.counts.tool >= MOST_MATCHES
  }

  search(member: Member): void {
    for (const handoff of ownHandoffs(this.forge, member.id)) {
      const ref = handoffRef(member, handoff)
      this.offer(handoffText(handoff), undefined, { ref, sessionId: member.id, at: handoff.at, role: 'handoff' })
    }
    this.forge.skipping(() => {
      for (const source of this.counts.talk < MOST_MATCHES ? member.sources() : []) {
        if (source.isOfSubagent) continue
        if (source.isRows) this.searchRows(source)
        else if (this.wantsTools()) this.searchOutput(source)
      }
    })
  }

  private wantsTools(): boolean {
    return this.withTools && this.counts.tool < MOST_MATCHES
  }

  private searchRows({ member: { id, runtime }, path, name }: Source): void {
    const { inBytes } = this.query
    scanLines(path, inBytes[0] as RegExp, ({ offset, raw, decode }) => {
      const part = this.wantsTools() ? raw : runtime.messageReader.searchablePart(raw)
      if (part === '' || !inBytes.every((word) => word.test(part))) return true
      for (const { kind, text, key, at, savedAs } of saidOn(decode(), runtime)) {
        const role = ROLES[kind]
        if (role !== 'tool' || this.wantsTools())
          this.offer(text, savedAs ?? key, { ref: `${name}:${offset.toString(36)}`, sessionId: id, at, role })
      }
      return this.counts.talk < MOST_MATCHES
    })
  }

  private searchOutput({ member, path, name }: Source): void {
    const { size = 0, mtime } = statOf(path) ?? {}
    const text = size <= LARGEST_SIDE_FILE ? readFileSync(path, 'utf8') : ''
    const at = mtime?.toISOString() ?? null
    this.offer(text, basename(path), { ref: `${name}:0`, sessionId: member.id, at, role: 'tool' })
  }

  /** Adds a text if it matches. Summaries repeat and have no `key`, so the matching sentence identifies them. */
  private offer(text: string, key: string | undefined, hit: Omit<RecallHit, 'excerpt'>): void {
    const isExact = this.query.unsplit.every((word) => word.test(text))
    const match =
      isExact || (this.exact.size === 0 && this.loose.size < MOST_MATCHES) ? matchIn(text, this.query) : undefined
    if (!match) return
    const known = key ?? `sentence ${sentenceAt(text, match.at)}`
    if (isExact && !this.exact.has(known)) this.counts[hit.role === 'tool' ? 'tool' : 'talk']++
    // Through a buffer, since a slice would keep the whole of its text alive.
    const excerpt = Buffer.from(excerptAt(text, match.at, EXCERPT)).toString()
    const finds = isExact ? this.exact : this.loose
    const ref = hit.ref + (match.at > FAR ? `+${match.at.toString(36)}` : '')
    finds.set(known, { ...hit, ref, excerpt, score: match.score })
  }
}
