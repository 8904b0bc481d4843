import { readFileSync } from 'node:fs'
import { forgeError } from '@forge/messages'
import {
  ifPresent,
  isRecord,
  type JsonObject,
  parseObject,
  readText,
  realPath,
  stringOf,
  writeWhole,
} from '@forge/system'
import type { ListedReload, ReloadList } from '../capabilities.ts'
import { isoTime } from '../message-reader.ts'

const OPENING = '[\n  {\n'
const ENDING = '\n  }\n]\n'

function entriesIn(path: string): unknown[] {
  const { entries } = parseObject(`{"entries":${readText(path)?.trim() || '[]'}}`) ?? {}
  if (!Array.isArray(entries)) throw forgeError('bad-reload-list')
  return entries
}

function listedIn(entry: JsonObject): ListedReload[] {
  const [from, to] = [entry.old_sid, entry.new_sid].map((id) => /^[\w-]+$/.exec(stringOf(id) ?? '')?.[0])
  // Python writes seconds since 1970, or a time with a space in it.
  const at = isoTime(typeof entry.at === 'number' && entry.at < 1e11 ? entry.at * 1000 : entry.at)
  const retain = typeof entry.retain === 'number' ? entry.retain : null
  return from && to && at && from !== to
    ? [{ from, to, at, retain, trigger: stringOf(entry.trigger) ?? 'unknown' }]
    : []
}

/** The file's bytes, if it ends as Forge ends it. It gains an entry at every reload, so such a file is not parsed for that. */
function bytesIfOwnLayout(path: string): Buffer | undefined {
  const bytes = ifPresent(path, () => readFileSync(path))
  const isOwn =
    bytes?.toString('latin1', 0, OPENING.length) === OPENING &&
    bytes.toString('latin1', bytes.length - ENDING.length) === ENDING
  return isOwn ? bytes : undefined
}

/** A JSON array that earlier tools' timeline pages read. A file that holds anything else is left alone. */
export function reloadListAt(path: string): ReloadList {
  const textOf = (entries: unknown[]): string => `${JSON.stringify(entries, null, 2)}\n`
  const write = (content: string | Buffer): void => writeWhole(realPath(path), content)
  return {
    path,

    read(isWanted = () => true): ListedReload[] {
      const ids = bytesIfOwnLayout(path)
        ?.toString('latin1')
        .match(/(?<="new_sid": ?")[\w-]+/g)
      if (ids && !ids.some((id) => isWanted(id))) return []
      return entriesIn(path)
        .filter(isRecord)
        .filter((entry) => isWanted(`${entry.new_sid}`))
        .flatMap(listedIn)
    },

    add({ from, to, ...rest }): void {
      const entry = { old_sid: from, new_sid: to, ...rest }
      const bytes = bytesIfOwnLayout(path)
      if (!bytes) write(textOf([...entriesIn(path), entry]))
      else write(Buffer.concat([bytes.subarray(0, -'\n]\n'.length), Buffer.from(`,${textOf([entry]).slice(1)}`)]))
    },

    remove: ({ to }) => write(textOf(entriesIn(path).filter((entry) => !isRecord(entry) || entry.new_sid !== to))),
  }
}
