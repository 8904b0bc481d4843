import { join } from 'node:path'
import { orUndefined } from '@forge/messages'
import { isRunning, namesIn, parseObject, textIfReadable } from '@forge/system'
import type { LiveSession } from './capabilities.ts'

const ACTIVITIES: Record<string, LiveSession['activity']> = { busy: 'working', waiting: 'waiting' }

/** Claude Code and CodeBuddy keep a file for each process under `sessions`, which outlives one that was killed. */
export function liveSessions(configFolder: string): LiveSession[] {
  const folder = join(configFolder, 'sessions')
  return (orUndefined(() => namesIn(folder)) ?? []).flatMap((name) => {
    const entry = /^\d+\.json$/.test(name) ? parseObject(textIfReadable(join(folder, name)) ?? '') : undefined
    if (!entry || !isRunning(Number(entry.pid))) return []
    const activity = entry.waitingFor === 'permission prompt' ? 'permission' : (ACTIVITIES[`${entry.status}`] ?? 'idle')
    const tmuxPane = /%\d+$/.exec(`${entry.tmux}`)?.[0]
    return { processId: Number(entry.pid), sessionId: `${entry.sessionId}`, cwd: `${entry.cwd}`, activity, tmuxPane }
  })
}

export function isLive(configFolder: string, sessionId: string, processId?: string): boolean {
  return liveSessions(configFolder).some((live) => live.sessionId === sessionId || `${live.processId}` === processId)
}
