import { forgeError } from '@forge/messages'
import type { Period } from '@forge/search'

const UNIT_MS: Record<string, number> = { h: 3600_000, d: 86_400_000, w: 7 * 86_400_000, y: 365 * 86_400_000 }

export interface PeriodRequest {
  /** A year, a month or a day in local time such as `2026-03-01`, a time such as `2026-03-01T14:00`, or an age such as `12h` or `30d`. */
  since?: string | Date
  /** The same. The year, month or day that it names is included. */
  until?: string | Date
}

/** The start of the stretch of time that a text names, and the moment after its end. */
function stretchOf(text: string): [number, number] {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([hdwy])$/i.exec(text) ?? []
  if (amount) return Array(2).fill(Date.now() - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0)) as [number, number]
  const [, date = text, time] = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d.*)$/.exec(text) ?? []
  const [year = Number.NaN, month, day] = /^\d{4}([-/]\d\d?){0,2}$/.test(date) ? date.split(/[-/]/).map(Number) : []
  const start = new Date(year, (month ?? 1) - 1, day ?? 1)
  if (start.getMonth() !== (month ?? 1) - 1 || start.getDate() !== (day ?? 1)) return [Number.NaN, Number.NaN]
  if (time) return [Date.parse(`${date}T${time}`), Date.parse(`${date}T${time}`) + 1000]
  const end = day ? new Date(year, start.getMonth(), day + 1) : new Date(year, month ?? 12)
  return [start.getTime(), end.getTime()]
}

export function periodOf(request: PeriodRequest): Period {
  const [sinceMs, untilMs] = (['since', 'until'] as const).map((name, side) => {
    const given = request[name]
    if (given === undefined) return undefined
    const ms = given instanceof Date ? given.getTime() + side : stretchOf(`${given}`.trim())[side]
    if (Number.isNaN(ms)) throw forgeError('bad-argument/time', { name, given: `${given}` })
    return ms
  })
  if (sinceMs !== undefined && untilMs !== undefined && sinceMs >= untilMs) throw forgeError('bad-argument/period')
  return { sinceMs, untilMs }
}
