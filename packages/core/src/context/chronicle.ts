import { type Reload, readReloadList } from '@forge/history'
import { isForgeError } from '@forge/messages'
import { isoTime, type Runtime } from '@forge/runtimes'
import { isRecord, stringOf } from '@forge/system'
import type { Forge } from './forge.ts'

type Figure = 'retain' | 'keptTokens' | 'contextTokens' | 'startTokens'

/** A reload from the journal, or one that an earlier tool listed, of which less is known. */
export type RecordedReload = Omit<Reload, Figure> & Record<Figure, number | null>

function entriesOf(forge: Forge, path: string): unknown[] {
  try {
    return readReloadList(path)
  } catch (error) {
    if (!isForgeError(error)) throw error
    forge.warnings.push({ code: error.code, message: `${path} was passed over: ${error.message}.` })
    return []
  }
}

/** Python writes seconds since 1970, or a time with a space in it. */
function timeOf(value: unknown): string | null {
  return isoTime(typeof value === 'number' && value < 1e11 ? value * 1000 : value)
}

function listedBy(forge: Forge, runtime: Runtime): RecordedReload[] {
  const entries = (runtime.reloadList ? entriesOf(forge, runtime.reloadList) : []).filter(isRecord)
  const unknown = entries.filter((entry) => !forge.lineages().into(`${entry.new_sid}`))
  const paths = new Map(unknown.length > 0 ? runtime.list().map(({ id, path }) => [id, path]) : [])
  const session = (id: string): Reload['from'] => ({ id, path: paths.get(id) ?? '', bytes: 0 })
  return unknown.flatMap((entry): RecordedReload[] => {
    const [from, to] = [entry.old_sid, entry.new_sid].map((id) => /^[\w-]+$/.exec(stringOf(id) ?? '')?.[0])
    const at = timeOf(entry.at)
    if (!from || !to || !at || from === to) return []
    return [
      {
        ...{ kind: 'reload', at, runtime: runtime.name, lineage: from, cwd: null },
        ...{ from: session(from), to: session(to), trigger: stringOf(entry.trigger) ?? 'unknown' },
        retain: typeof entry.retain === 'number' ? entry.retain : null,
        ...{ keptTokens: null, contextTokens: null, startTokens: null },
        ...{ firstPrompt: null, handoff: null, supersedes: null },
      },
    ]
  })
}

/**
 * Every reload that is on record anywhere, by lineage and oldest first. A listed reload joins the lineages at its two
 * ends, so a conversation that began under an earlier tool is one lineage with what Forge has made of it since.
 */
export class Chronicle {
  private readonly joined = new Map<string, string>()
  private readonly byLineage = new Map<string, RecordedReload[]>()

  constructor(forge: Forge) {
    const listed = [
      ...new Map(forge.runtimes.flatMap((runtime) => listedBy(forge, runtime)).map((one) => [one.to.id, one])).values(),
    ]
    const all = [...listed, ...forge.lineages().reloads]
    if (listed.length > 0) all.sort((a, b) => a.at.localeCompare(b.at))
    for (const { lineage, from, to } of all) {
      const [root = lineage, ...others] = [lineage, from.id, to.id].map((id) => this.idOf(id))
      for (const other of others) if (other !== root) this.joined.set(other, root)
    }
    for (const reload of all) {
      const id = this.idOf(reload.lineage)
      if (!this.byLineage.get(id)?.push(reload)) this.byLineage.set(id, [reload])
    }
  }

  /** The lineage of a session, or of a part of a lineage. */
  idOf(id: string): string {
    let root = id
    while (this.joined.has(root)) root = this.joined.get(root) as string
    return root
  }

  reloadsOf(id: string): RecordedReload[] {
    return this.byLineage.get(this.idOf(id)) ?? []
  }

  lineages(): [id: string, reloads: RecordedReload[]][] {
    return [...this.byLineage]
  }
}
