import { join } from 'node:path'
import { isRunning, parseObject, readText } from '@forge/transcript'
import { namesIn } from './folders.ts'

/** Each running client keeps a file under `sessions`, which outlives one that was killed. */
export function isLive(configFolder: string, sessionId: string): boolean {
  const folder = join(configFolder, 'sessions')
  return namesIn(folder).some((name) => {
    const entry = /^\d+\.json$/.test(name) ? parseObject(readText(join(folder, name)) ?? '') : undefined
    return entry?.sessionId === sessionId && isRunning(Number(entry.pid))
  })
}
