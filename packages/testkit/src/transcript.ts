import { readFileSync } from 'node:fs'

// biome-ignore lint/suspicious/noExplicitAny: tests reach into rows freely, and a wrong path fails the test
export type Row = Record<string, any>

export function rowsIn(path: string): Row[] {
  const lines = readFileSync(path, 'utf8').split('\n')
  return lines.filter(Boolean).map((line) => JSON.parse(line))
}

/** A Claude Code session in the making. Builders add to it as the client would. */
export class Transcript {
  readonly rows: Row[] = []
  /** The rows that a reload keeping everything must keep, in order. */
  branch: Row[] = []
  /** The parent of the next row. */
  tip: string | null = null
  cwd = '/project'
  model = 'claude-opus-4-6'
  /** The context size that the next reply reports. */
  context = 20_000
  private count: number

  /** Ids are counted from `first`, so that rows added to an existing file do not collide with its own. */
  constructor(first = 0) {
    this.count = first
  }

  nextId(): string {
    return `00000000-0000-4000-8000-${(++this.count).toString(16).padStart(12, '0')}`
  }

  /** Adds a row to the chain. `kept` says whether a reload keeps it. */
  link(fields: Row, { parent = this.tip, kept = true }: { parent?: string | null; kept?: boolean } = {}): Row {
    const uuid = this.nextId()
    const timestamp = new Date(Date.UTC(2026, 0, 1) + this.count * 1000).toISOString()
    const common = { uuid, timestamp, userType: 'external', entrypoint: 'cli', cwd: this.cwd, version: '2.1.358' }
    const row = { parentUuid: parent, isSidechain: false, ...fields, ...common }
    this.rows.push(row)
    if (kept) this.branch.push(row)
    this.tip = uuid
    return row
  }

  /** The id of the first row that holds `text`. */
  idOf(text: string): string {
    const row = this.rows.find((candidate) => candidate.uuid && JSON.stringify(candidate).includes(text))
    if (!row) throw new Error(`No row holds ${text}`)
    return row.uuid
  }

  get text(): string {
    return this.rows.map((row) => `${row.rawLine ?? JSON.stringify(row)}\n`).join('')
  }
}
