import { join } from 'node:path'
import { isRunning, parseObject, readText } from '@forge/transcript'
import { namesIn } from './folders.ts'

/** Claude Code and CodeBuddy keep a file for each process under `sessions`, which outlives one that was killed. */
export function isLive(configFolder: string, sessionId: string, processId?: string): boolean {
  const folder = join(configFolder, 'sessions')
  return namesIn(folder).some((name) => {
    const entry = /^\d+\.json$/.test(name) ? parseObject(readText(join(folder, name)) ?? '') : undefined
    const isIt = entry?.sessionId === sessionId || (processId !== undefined && `${entry?.pid}` === processId)
    return isIt && isRunning(Number(entry?.pid))
  })
}
