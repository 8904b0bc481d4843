import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { retryIfBusy } from './file-system.ts'
import { removeIfEmpty } from './file-tree.ts'
import { livenessOf, processToken } from './processes.ts'
import { statOf } from './stat.ts'
import { systemCode } from './system-errors.ts'

export const PRIVATE_FILE = 0o600
export const PRIVATE_FOLDER = 0o700

const DAY_MS = 24 * 3600_000

/** The name of a file or folder while it is written. No runtime lists files with this extension. */
export function temporaryFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.forge-${processToken()}.tmp`)
}

/** Removes what a killed process has left half-written. If its process cannot be seen from here, that waits for a day. */
export function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const token = name.startsWith('.') && /\.forge-(\w+)\.tmp$/.exec(name)?.[1]
    if (!token) continue
    const path = join(folder, name)
    const liveness = livenessOf(token)
    const isOld = Date.now() - (statOf(path)?.ctimeMs ?? 0) > DAY_MS
    if (liveness === 'gone' || (liveness === 'unknown' && isOld)) rmSync(path, { recursive: true, force: true })
  }
}

function writeDurably(path: string, text: string | Uint8Array): void {
  const descriptor = openSync(path, 'wx', PRIVATE_FILE)
  try {
    writeFileSync(descriptor, text)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/**
 * Makes a folder one level at a time, and adds each new one to `made`. A recursive `mkdir` reports a read-only disk as
 * a missing folder.
 */
export function makeFolder(path: string, made: string[] = []): void {
  if (existsSync(path) || dirname(path) === path) return
  makeFolder(dirname(path), made)
  try {
    mkdirSync(path, PRIVATE_FOLDER)
    made.push(path)
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error
  }
}

/** Files that appear whole or not at all, for their owner only, and that can all be taken back together. */
export class Writes {
  private readonly files: string[] = []
  private readonly folders: string[] = []
  private readonly swept = new Set<string>()

  /** Has `fill` make the file under another name, and returns the step that gives it its own. */
  stage(path: string, fill: (temporary: string) => void, temporary: string = temporaryFor(path)): () => void {
    makeFolder(dirname(path), this.folders)
    if (!this.swept.has(dirname(path))) sweep(dirname(path))
    this.swept.add(dirname(path))
    this.files.push(temporary)
    rmSync(temporary, { force: true })
    fill(temporary)
    return () => {
      const isNew = !existsSync(path)
      retryIfBusy(() => renameSync(temporary, path))
      if (isNew) this.files.push(path)
    }
  }

  stageText(path: string, text: string, temporary?: string): () => void {
    return this.stage(path, (staged) => writeDurably(staged, text), temporary)
  }

  write(path: string, text: string): void {
    this.stageText(path, text)()
  }

  /** With `modified`, the copy gets that time and not the present one. */
  copy(from: string, to: string, modified?: Date): void {
    this.stage(to, (temporary) => {
      copyPrivately(from, temporary)
      if (modified) utimesSync(temporary, modified, modified)
    })()
  }

  /** Removes what was made. A folder that another process has put something in meanwhile stays. */
  undo(): void {
    for (const file of this.files) rmSync(file, { force: true })
    removeIfEmpty(...this.folders.toReversed())
  }
}

export function copyPrivately(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL)
  chmodSync(to, PRIVATE_FILE)
}

/** Writes one file, whole or not at all. */
export function writeWhole(path: string, text: string | Uint8Array, mode?: number): void {
  const fill = (staged: string): void => {
    writeDurably(staged, text)
    if (mode !== undefined) chmodSync(staged, mode)
  }
  allOrNothing((writes) => writes.stage(path, fill)())
}

/** Runs `work`, and undoes its writes if it throws or its promise is rejected. */
export function allOrNothing<T>(work: (writes: Writes) => T): T {
  const writes = new Writes()
  const undo = (error: unknown): never => {
    writes.undo()
    throw error
  }
  try {
    const result = work(writes)
    return result instanceof Promise ? (result.catch(undo) as T) : result
  } catch (error) {
    return undo(error)
  }
}
