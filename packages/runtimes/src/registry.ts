import { join } from 'node:path'
import { isRunning, parseObject, readText, stringOf } from '@forge/system'
import { namesIn } from './folders.ts'
import type { LiveSession } from './runtime.ts'

/** Claude Code and CodeBuddy keep a file for each process under `sessions`, which outlives one that was killed. */
export function liveSessions(configFolder: string): LiveSession[] {
  const folder = join(configFolder, 'sessions')
  return namesIn(folder).flatMap((name) => {
    const entry = /^\d+\.json$/.test(name) ? parseObject(readText(join(folder, name)) ?? '') : undefined
    if (!entry || !isRunning(Number(entry.pid))) return []
    const [status, waitingFor] = [entry.status, entry.waitingFor].map(stringOf)
    const tmuxPane = /%\d+$/.exec(`${entry.tmux}`)?.[0]
    return {
      processId: Number(entry.pid),
      sessionId: `${entry.sessionId}`,
      cwd: `${entry.cwd}`,
      status,
      waitingFor,
      tmuxPane,
    }
  })
}

export function isLive(configFolder: string, sessionId: string, processId?: string): boolean {
  return liveSessions(configFolder).some((live) => live.sessionId === sessionId || `${live.processId}` === processId)
}
