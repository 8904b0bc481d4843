import type { Reload } from './journal.ts'

/** The chains of sessions that the journal's reloads form. */
export class Lineages {
  readonly reloads: readonly Reload[]
  private readonly bySource = new Map<string, Reload[]>()
  private readonly bySuccessor = new Map<string, Reload>()
  private readonly inPlace = new Map<string, Reload[]>()

  constructor(reloads: readonly Reload[]) {
    this.reloads = reloads
    for (const reload of reloads) {
      const bySession = reload.kind === 'in-place' ? this.inPlace : this.bySource
      if (!bySession.get(reload.from.id)?.push(reload)) bySession.set(reload.from.id, [reload])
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

  reloadsOf(lineage: string): Reload[] {
    return this.reloads.filter((reload) => reload.lineage === lineage)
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
