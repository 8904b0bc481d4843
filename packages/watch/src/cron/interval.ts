import { forgeError } from '@forge/messages'

const MINUTES: Record<string, number> = { '': 1, m: 1, min: 1, h: 60, d: 1440 }

/** Cron restarts its count every hour and every day, so an interval must divide one of those. */
export function minutesIn(interval: string): number {
  const [, digits, unit = ''] = /^(\d+) ?(m|min|h|d)?$/.exec(interval.trim().toLowerCase()) ?? []
  const minutes = Number(digits) * (MINUTES[unit] ?? 1)
  if (60 % minutes === 0 || (minutes % 60 === 0 && 1440 % minutes === 0)) return minutes
  throw forgeError('bad-argument/interval', { interval })
}
