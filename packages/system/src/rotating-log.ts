import { appendFileSync, existsSync, renameSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { statOf } from './stat.ts'
import { makeFolder, PRIVATE_FILE } from './writes.ts'

/** Adds a line to a log. A log that would pass `largest` bytes first becomes `PATH.1`, and so on up to `backups`. */
export function appendRotating(path: string, line: string, largest: number, backups: number): void {
  makeFolder(dirname(path))
  if ((statOf(path)?.size ?? 0) + line.length > largest) {
    const names = [path, ...Array.from({ length: backups }, (_, index) => `${path}.${index + 1}`)]
    rmSync(names.at(-1) as string, { force: true })
    for (let index = names.length - 2; index >= 0; index--) {
      if (existsSync(names[index] as string)) renameSync(names[index] as string, names[index + 1] as string)
    }
  }
  appendFileSync(path, `${line}\n`, { mode: PRIVATE_FILE })
}
