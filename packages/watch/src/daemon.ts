import { spawn } from 'node:child_process'
import { resolve } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { type ToggleReport, type ToggleRequest, turnFeature, Workspace } from '@forge/config'
import type { ProcessContext } from '@forge/core'
import { DAEMON, dismissInstance, runningDaemon } from '@forge/history'
import { forgeError, isForgeError, type Warning, warning } from '@forge/messages'
import { watcherForge } from '@forge/sessions'
import { isRunning, readText } from '@forge/system'
import { deciderWarnings } from './deciders/decide.ts'
import { readPersona } from './deciders/question.ts'
import { type Killswitch, killswitches, resetLimits } from './limits.ts'
import { daemonLogPath } from './logs.ts'

const PATIENCE_MS = 10_000

export interface DaemonStatus {
  running: boolean
  pid: number | null
  /** Null when it only polls. */
  port: number | null
  startedAt: string | null
  answering: ToggleReport
  killswitches: Killswitch[]
  warnings: Warning[]
}

async function happens(condition: () => boolean): Promise<boolean> {
  for (const deadline = Date.now() + PATIENCE_MS; !condition(); await pause(25)) if (Date.now() > deadline) return false
  return true
}

function configWarnings(request: ProcessContext): Warning[] {
  try {
    watcherForge(request)
    return []
  } catch (error) {
    if (!isForgeError(error)) throw error
    return [{ code: error.code, message: error.message }]
  }
}

export async function daemonStatus(request: ProcessContext = {}): Promise<DaemonStatus> {
  const workspace = new Workspace(request)
  const daemon = runningDaemon(workspace.home)
  return {
    running: daemon !== undefined,
    pid: daemon?.pid ?? null,
    port: daemon?.address?.port ?? null,
    startedAt: daemon?.startedAt ?? null,
    answering: await turnFeature(workspace, 'answering', {}),
    killswitches: killswitches(workspace.home),
    warnings: configWarnings(request),
  }
}

/** Does nothing when one runs already. `script` is the daemon's program, which comes with the commands. */
export async function startDaemon(
  request: ProcessContext & { script: string; config?: string },
): Promise<DaemonStatus> {
  const forge = watcherForge(request, request.config)
  readPersona(forge)
  if (!runningDaemon(forge.home)) {
    const args = [request.script, ...(request.config ? [resolve(forge.cwd, request.config)] : [])]
    const env = { ...forge.env, FORGE_HOME: forge.home }
    spawn(process.execPath, args, {
      cwd: forge.userHome,
      env,
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    }).unref()
  }
  if (!(await happens(() => runningDaemon(forge.home)?.isReady === true))) {
    throw forgeError('daemon-failed')
  }
  const status = await daemonStatus(request)
  return { ...status, warnings: [...(status.answering.enabled ? deciderWarnings(forge) : []), ...forge.warnings] }
}

export async function stopDaemon(request: ProcessContext = {}): Promise<DaemonStatus> {
  const { home } = new Workspace(request)
  const pid = runningDaemon(home)?.pid
  dismissInstance(home, DAEMON)
  const hasEnded = pid === undefined || (await happens(() => !isRunning(pid)))
  const lingers = warning('daemon-lingers', { pid: `${pid}` })
  return { ...(await daemonStatus(request)), warnings: hasEnded ? [] : [lingers] }
}

/** Lifts the killswitches, of one pane or of all. */
export async function resetDaemon(request: ProcessContext & { pane?: string } = {}): Promise<DaemonStatus> {
  const bare = (id: string): string => id.replace(/^%/, '')
  await resetLimits(
    new Workspace(request).home,
    (pane) => request.pane === undefined || bare(pane) === bare(request.pane),
  )
  return daemonStatus(request)
}

export function daemonLog(request: ProcessContext & { lines?: number } = {}): {
  path: string
  lines: string[]
  warnings: Warning[]
} {
  const path = daemonLogPath(new Workspace(request).home)
  const lines = [`${path}.1`, path].flatMap((file) => readText(file)?.trimEnd().split('\n') ?? [])
  return { path, lines: lines.slice(-(request.lines ?? 50)), warnings: [] }
}

/** Turns answering on or off, and says how it stands. */
export async function answering(
  request: ProcessContext & ToggleRequest = {},
): Promise<ToggleReport & { warnings: Warning[] }> {
  const workspace = new Workspace(request)
  const report = await turnFeature(workspace, 'answering', request)
  const idle = warning('no-daemon/answering')
  return {
    ...report,
    warnings: report.enabled ? [...configWarnings(request), ...(runningDaemon(workspace.home) ? [] : [idle])] : [],
  }
}
