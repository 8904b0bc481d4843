import { addTo } from '@forge/system'
import type { Reload } from './journal.ts'

type Figure = 'retain' | 'keptTokens' | 'contextTokens' | 'startTokens'
/** A reload from the journal, or one that an earlier tool listed, of which less is known. */
export type RecordedReload = Omit<Reload, Figure> & Record<Figure, number | null>

/** The chains of sessions that reloads form. `listed` gives an earlier tool's, and is called only if they are needed. */
export class Lineages {
  private readonly bySource = new Map<string, Reload[]>()
  private readonly bySuccessor = new Map<string, Reload>()
  private readonly inPlace = new Map<string, Reload[]>()
  private readonly joinedTo = new Map<string, string>()
  private byRoot: Map<string, RecordedReload[]> | undefined

  constructor(
    readonly reloads: readonly Reload[],
    private readonly listed: (journal: Lineages) => RecordedReload[] = () => [],
  ) {
    for (const reload of reloads) {
      addTo(reload.kind === 'in-place' ? this.inPlace : this.bySource, reload.from.id, reload)
      if (reload.kind === 'reload') this.bySuccessor.set(reload.to.id, reload)
    }
  }

  /** The reloads that gave a session a successor, oldest first. There are several after `--force`, or when one was superseded. */
  from(sessionId: string): Reload[] {
    return this.bySource.get(sessionId) ?? []
  }

  /** A session's reloads in place, oldest first. */
  within(sessionId: string): Reload[] {
    return this.inPlace.get(sessionId) ?? []
  }

  /** The reload that made a session. */
  into(sessionId: string): Reload | undefined {
    return this.bySuccessor.get(sessionId)
  }

  idOf(sessionId: string): string | undefined {
    return (this.into(sessionId) ?? this.from(sessionId)[0] ?? this.within(sessionId)[0])?.lineage
  }

  /**
   * Every lineage with its reloads, oldest first. A listed reload joins the lineages at its two ends, so a conversation
   * that began under an earlier tool is one lineage with what Forge has made of it since.
   */
  all(): Map<string, RecordedReload[]> {
    if (this.byRoot) return this.byRoot
    this.byRoot = new Map()
    const listed = [...new Map(this.listed(this).map((reload) => [reload.to.id, reload])).values()]
    const reloads = [...listed, ...this.reloads]
    if (listed.length > 0) reloads.sort((a, b) => a.at.localeCompare(b.at))
    for (const { lineage, from, to } of reloads) {
      const [root = lineage, ...others] = [lineage, from.id, to.id].map((id) => this.rootOf(id))
      for (const other of others) if (other !== root) this.joinedTo.set(other, root)
    }
    for (const reload of reloads) addTo(this.byRoot, this.rootOf(reload.lineage), reload)
    return this.byRoot
  }

  /** The id under which `all` has a session or a lineage. */
  rootOf(id: string): string {
    this.all()
    let root = id
    while (this.joinedTo.has(root)) root = this.joinedTo.get(root) as string
    return root
  }

  reloadsOf(id: string): RecordedReload[] {
    return this.all().get(this.rootOf(id)) ?? []
  }

  /** How many reloads lie between a lineage's start and this session as it is now. */
  generationOf(sessionId: string): number {
    const path = new Set<Reload>()
    for (let reload = this.into(sessionId); reload && !path.has(reload); reload = this.into(reload.from.id)) {
      path.add(reload)
    }
    const onTheWay = [...path].flatMap(({ from, at }) => this.within(from.id).filter((reload) => reload.at <= at))
    return path.size + onTheWay.length + this.within(sessionId).length
  }

  isSuperseded(reload: Reload): boolean {
    return this.from(reload.from.id).some((later) => later.supersedes === reload.to.id)
  }

  /** The latest reload that descends from a session and whose own session still `exists`. */
  newestAfter(sessionId: string, exists: (reload: Reload) => boolean): Reload | undefined {
    const descendants = new Set(this.from(sessionId))
    for (const reload of descendants) for (const next of this.from(reload.to.id)) descendants.add(next)
    return this.reloads.findLast((reload) => descendants.has(reload) && exists(reload))
  }
}
