import { join } from 'node:path'
import { type PaneRef, readRecord, writeRecord } from '@forge/history'
import type { Forge } from '@forge/sessions'
import { isRecord, withLock } from '@forge/system'
import { keyOf } from './terminals/terminal.ts'

/** Each has a cooldown and a killswitch of its own. */
export type Actor = 'answer' | 'milestone'

interface Tally {
  /** When keys were sent, in milliseconds since 1970. */
  sent: number[]
  trippedAt?: string
}

export type Allowance = { kind: 'free' } | { kind: 'cooling'; ms: number } | { kind: 'tripped'; isNew: boolean }

function pathOf(home: string): string {
  return join(home, 'watch', 'limits.json')
}

/**
 * By pane and not by session, so that a reload changes nothing. A poll does not learn WezTerm's socket as a hook does,
 * so there the id alone counts.
 */
function tallyKey(actor: Actor, pane: PaneRef): string {
  return `${actor} ${keyOf(pane.terminal === 'wezterm' ? { ...pane, socket: '' } : pane)}`
}

function talliesIn(home: string): Record<string, Tally> {
  const { tallies } = readRecord(pathOf(home)) ?? {}
  const entries = Object.entries(isRecord(tallies) ? tallies : {})
  return Object.fromEntries(entries.filter(([, tally]) => isRecord(tally) && Array.isArray(tally.sent))) as Record<
    string,
    Tally
  >
}

function change(home: string, edit: (tallies: Record<string, Tally>) => Record<string, Tally>): Promise<void> {
  return withLock(home, 'watch-limits', () => writeRecord(pathOf(home), { tallies: edit(talliesIn(home)) }))
}

function limitsOf({ config }: Forge, actor: Actor): { cooldownMs: number; most: number; windowMs: number } {
  const [seconds, most] =
    actor === 'answer'
      ? [config['watch.per_pane_cooldown_seconds'], config['watch.max_responses_per_window']]
      : [config['watch.milestone_reinject_cooldown_seconds'], config['watch.milestone_max_reinjects_per_window']]
  return { cooldownMs: seconds * 1000, most, windowMs: config['watch.response_window_minutes'] * 60_000 }
}

/** Whether an actor may send keys to a pane now. Wanting to once too often trips its killswitch. */
export async function allowance(forge: Forge, actor: Actor, pane: PaneRef): Promise<Allowance> {
  const { cooldownMs, most, windowMs } = limitsOf(forge, actor)
  const key = tallyKey(actor, pane)
  const { sent = [], trippedAt } = talliesIn(forge.home)[key] ?? {}
  if (trippedAt) return { kind: 'tripped', isNew: false }
  const ms = Math.min((sent.at(-1) ?? 0) + cooldownMs - Date.now(), cooldownMs)
  if (ms > 0) return { kind: 'cooling', ms }
  if (sent.filter((at) => Date.now() - at < windowMs).length < most) return { kind: 'free' }
  await change(forge.home, (tallies) => ({ ...tallies, [key]: { sent: [], trippedAt: new Date().toISOString() } }))
  return { kind: 'tripped', isNew: true }
}

export function countKeys(forge: Forge, actor: Actor, pane: PaneRef): Promise<void> {
  const key = tallyKey(actor, pane)
  const { windowMs, cooldownMs } = limitsOf(forge, actor)
  const isRecent = (at: number): boolean => Date.now() - at < Math.max(windowMs, cooldownMs)
  return change(forge.home, (tallies) => {
    const kept = Object.entries(tallies).filter(([, { sent, trippedAt }]) => trippedAt || sent.some(isRecent))
    const sent = [...(tallies[key]?.sent ?? []).filter(isRecent), Date.now()]
    return { ...Object.fromEntries(kept), [key]: { sent } }
  })
}

export interface Killswitch {
  actor: string
  /** The terminal's own id of the pane. */
  pane: string
  at: string
}

export function killswitches(home: string): Killswitch[] {
  return Object.entries(talliesIn(home)).flatMap(([key, { trippedAt: at }]) =>
    at ? { actor: key.split(' ')[0] ?? '', pane: key.split(':').at(-1) ?? '', at } : [],
  )
}

export function hasTripped(home: string, actor: Actor, pane: PaneRef): boolean {
  return talliesIn(home)[tallyKey(actor, pane)]?.trippedAt !== undefined
}

export function resetLimits(home: string, isMeant: (pane: string) => boolean): Promise<void> {
  return change(home, (tallies) =>
    Object.fromEntries(Object.entries(tallies).filter(([key]) => !isMeant(key.split(':').at(-1) ?? ''))),
  )
}
