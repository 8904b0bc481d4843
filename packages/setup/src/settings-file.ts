import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Workspace } from '@forge/config'
import { ForgeError } from '@forge/messages'
import { type Encoding, encodingOf, realPath, statOf, withLock, writeWhole } from '@forge/system'

export interface Edited {
  changed: boolean
  /** The copy made first. Null when there was no file, no change or only a dry run. */
  backup: string | null
}

/** The file that a link leads to, even one that does not exist yet, so that the link stays a link. */
function targetOf(path: string): string {
  const isDangling = !existsSync(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  return realPath(isDangling ? resolve(realPath(dirname(path)), readlinkSync(path)) : path)
}

export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
}

/** With its last line ended, as the others are. */
export function ended(text: string): string {
  return /[^\r\n\ufeff]$/.test(text) ? text + lineEndOf(text) : text
}

interface Codec {
  decode(bytes: Buffer): string
  encode(text: string): Buffer
}

const CODECS: Record<Encoding, Codec> = {
  'utf-8': { decode: (bytes) => bytes.toString(), encode: (text) => Buffer.from(text) },
  'utf-16le': { decode: (bytes) => bytes.toString('utf16le'), encode: (text) => Buffer.from(text, 'utf16le') },
  'utf-16be': {
    decode: (bytes) => new TextDecoder('utf-16be', { ignoreBOM: true }).decode(bytes),
    encode: (text) => Buffer.from(text, 'utf16le').swap16(),
  },
}

/** The one that gives the file back byte for byte, since it is edited in place. */
function codecOf(path: string, bytes: Buffer, isOwn: boolean): Codec {
  // Forge reads UTF-16 in its own files, and no runtime does in its settings.
  const codec = CODECS[isOwn ? encodingOf(bytes) : 'utf-8']
  const text = codec.decode(bytes)
  if (codec.encode(text).equals(bytes) && !text.includes('\0')) return codec
  throw new ForgeError('bad-settings', `${path} is not UTF-8, so it was left as it is. Save it as UTF-8 and try again.`)
}

/** Backs up a file, a runtime's or Forge's own, and replaces it with what `edit` makes of it. That runs again under the lock. */
export async function editSettingsFile<Facts>(
  { home }: Workspace,
  { path, runtime, dryRun }: { path: string; runtime: string; dryRun: boolean | undefined },
  edit: (text: string) => { text: string; facts: Facts },
): Promise<Edited & Facts> {
  const planned = (): { before: Buffer | undefined; after: Buffer; result: Edited & Facts } => {
    const before = existsSync(path) ? readFileSync(path) : undefined
    const { decode, encode } = before ? codecOf(path, before, runtime === 'forge') : CODECS['utf-8']
    const present = before ? decode(before) : ''
    const { text, facts } = edit(present)
    return { before, after: encode(text), result: { ...facts, changed: text !== present, backup: null } }
  }
  const { result } = planned()
  if (dryRun || !result.changed) return result

  return withLock(home, 'settings', () => {
    const { before, after, result } = planned()
    if (!result.changed) return result
    const stamp = new Date().toISOString().replace(/[-:.]/g, '')
    const backup = join(home, 'backups', 'settings', `${runtime}-${stamp}-${basename(path)}`)
    if (before !== undefined) writeWhole(backup, before)
    const mode = statOf(path)?.mode
    writeWhole(targetOf(path), after, mode === undefined ? undefined : mode & 0o777)
    return { ...result, backup: before === undefined ? null : backup }
  })
}
