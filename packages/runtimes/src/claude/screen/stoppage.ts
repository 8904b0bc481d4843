import type { Stoppage } from '@forge/pane'
import { lastTurn } from './turn.ts'

const DAY_MINUTES = 24 * 60
const LIMIT = /(usage|rate|session|weekly|hour) limit|limit (reached|will reset)|hit your .*limit|\b429\b/i
const LASTING = /credit balance|invalid api key|\/login|API Error: 40[0-4]\b|prompt is too long/i
/** The client's error lines. They have other marks than a reply, except for an API error in older versions. */
const ERROR =
  /^(\s+⎿\s+|∷ )(API Error|Request timed out|Connection error|Credit balance|Invalid API key|You.ve (hit|reached) your|[\w -]{0,24}limit reached)|^[●⏺] API Error: \d{3}\b/i

function minutesNow(now: number, timeZone: string | undefined): number {
  const clock = (zone: string | undefined): string =>
    new Date(now).toLocaleTimeString('en-GB', { timeZone: zone, hourCycle: 'h23' })
  let time: string
  try {
    time = clock(timeZone)
  } catch {
    // A zone that this Node does not know.
    time = clock(undefined)
  }
  const [hours = 0, minutes = 0] = time.split(':').map(Number)
  return hours * 60 + minutes
}

/**
 * Reads "resets 3:30pm (Asia/Taipei)" as the next such time. Any date is ignored, so an early try meets the limit
 * again.
 */
export function resetTimeIn(text: string, now: number): number | undefined {
  const [, hours, minutes = '0', half, zone] =
    /resets?\b.{0,20}?(\d{1,2})(?::(\d\d))? ?([ap]m)\b(?: \(([\w/+-]+)\))?/i.exec(text) ?? []
  if (!hours) return undefined
  const target = ((Number(hours) % 12) + (half?.toLowerCase() === 'pm' ? 12 : 0)) * 60 + Number(minutes)
  const wait = (target - minutesNow(now, zone) + DAY_MINUTES) % DAY_MINUTES
  // A time that has only just passed is today's.
  return now + (wait > DAY_MINUTES - 60 ? 1 : wait + 1) * 60_000
}

export function stoppageIn(said: string[], error: string | undefined, now: number): Stoppage | undefined {
  const turn = lastTurn(said)
  const lastMark = turn.findLastIndex((line) => /^\s*[⎿●⏺∷]/.test(line))
  const last = turn.slice(Math.max(0, lastMark))
  // A reply on the screen means that the agent has gone on since the hook spoke.
  if (!ERROR.test(last[0] ?? '') && (error === undefined || /^[●⏺]/.test(last[0] ?? ''))) return undefined
  const text = last.map((line) => line.trim()).join(' ')
  if (error ? error === 'rate_limit' : LIMIT.test(text)) return { kind: 'limit', endsAt: resetTimeIn(text, now) }
  const passes = error && error !== 'unknown' ? ['server_error', 'overloaded'].includes(error) : !LASTING.test(text)
  return { kind: passes ? 'passing' : 'lasting' }
}
