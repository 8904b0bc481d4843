import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { type PaneRef, writeRecord } from '@forge/history'
import type { Forge } from '@forge/sessions'
import { appendRotating, statOf } from '@forge/system'
import { isNamed } from './terminals/terminal.ts'

/** What the daemon did and why, with nothing from a screen or an answer. It is always kept. */
export function daemonLogPath(home: string): string {
  return join(home, 'watch', 'daemon.log')
}

export function writeDaemonLog(home: string, line: string): void {
  appendRotating(daemonLogPath(home), line, 1_000_000, 1)
}

export interface Trigger {
  at: string
  pane: PaneRef
  cause: string
  screen: string
  answer: unknown
  outcome: string
}

function triggersFolder(home: string): string {
  return join(home, 'watch', 'audit', 'triggers')
}

export function audit({ home, config }: Forge, trigger: Trigger): void {
  if (!config['watch.log_enabled']) return
  const { at, pane, cause, answer, outcome } = trigger
  const line = JSON.stringify({ at, pane: pane.id, cause, answer, outcome })
  appendRotating(
    join(home, 'watch', 'audit', 'watcher.log'),
    line,
    config['watch.log_max_bytes'],
    Math.floor(config['watch.log_backups']),
  )
  const wanted = config['watch.log_pane_ids']
  if (wanted.length > 0 && !isNamed(pane, wanted)) return
  writeRecord(join(triggersFolder(home), `${at.replace(/[-:.]/g, '')}-${pane.id.replace(/\W/g, '')}.json`), trigger)
}

export function pruneAudit({ home, config }: Forge): void {
  const days = config['watch.log_retention_days']
  const folder = triggersFolder(home)
  for (const name of days > 0 && existsSync(folder) ? readdirSync(folder) : []) {
    if (Date.now() - (statOf(join(folder, name))?.mtimeMs ?? 0) > days * 24 * 3600_000)
      rmSync(join(folder, name), { force: true })
  }
}
