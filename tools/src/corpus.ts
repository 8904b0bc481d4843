import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'

export interface CorpusFile {
  name: string
  read(): string
}

/** The sessions anywhere below some folders, plain or gzipped. Ends the process with `usage` when there are none. */
export function sessionsUnder(folders: string[], usage: string): CorpusFile[] {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.jsonl(\.gz)?$/.test(name))
      .sort()
      .map((name) => {
        const bytes = (): Buffer => readFileSync(join(folder, name))
        return { name, read: (): string => (name.endsWith('.gz') ? gunzipSync(bytes()) : bytes()).toString() }
      }),
  )
  if (files.length > 0) return files
  console.error(`No .jsonl or .jsonl.gz files were found. Usage: ${usage}`)
  process.exit(2)
}
