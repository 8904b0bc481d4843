import { forgeError } from '@forge/messages'
import { isRecord, type JsonObject, parseObject, readText, realPath, stringOf, writeWhole } from '@forge/system'
import type { ListedReload, ReloadList } from '../capabilities.ts'
import { isoTime } from '../message-reader.ts'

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

/** A JSON array that earlier tools' timeline pages read. A file that holds anything else is left alone. */
export function reloadListAt(path: string): ReloadList {
  const write = (entries: unknown[]): void => writeWhole(realPath(path), `${JSON.stringify(entries, null, 2)}\n`)
  return {
    path,
    read: (isWanted = () => true) =>
      entriesIn(path)
        .filter(isRecord)
        .filter((entry) => isWanted(`${entry.new_sid}`))
        .flatMap(listedIn),
    add: ({ from, to, ...rest }) => write([...entriesIn(path), { old_sid: from, new_sid: to, ...rest }]),
    remove: ({ to }) => write(entriesIn(path).filter((entry) => !isRecord(entry) || entry.new_sid !== to)),
  }
}
