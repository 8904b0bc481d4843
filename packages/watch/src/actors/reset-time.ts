import { en, type ParsedResult, zh } from 'chrono-node'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
/** Chinese vendors give their own time, and name no zone. */
const BEIJING_MINUTES = 8 * 60
/** The English parser is the better one for a date in digits alone, whatever the language around it. */
const CHINESE_TIME = /\d\s*([年月日号点时天秒]|个?小时|分钟)|[今明后][天日]/
/** What comes before these words may be the length of the limit, or the time of the error. */
const LEAD =
  /reset|retry|try again|wait|until|renew|refresh|resume|available|将[在于]|请[在于等]|\d{4}[-年/]|\d+\s*(个?小时|分钟|秒|天)[之以]?后|[今明后][天日]/i

/** The offset in minutes of a zone such as "(Asia/Taipei)", which the parser doesn't know by name. */
function namedZoneIn(text: string, now: number): number | undefined {
  const timeZone = text.includes('北京时间') ? 'Asia/Shanghai' : /\((UTC|\w+\/[\w/+-]+)\)/.exec(text)?.[1]
  if (!timeZone) return undefined
  try {
    const clock = new Date(now).toLocaleString('sv', { timeZone })
    return Math.round((Date.parse(`${clock}Z`) - now) / MINUTE_MS)
  } catch {
    // This Node does not know the zone.
    return undefined
  }
}

/** Spells out the short forms that servers print: "146h54m", "07-28 14:20" and "wait 30 seconds". */
function spelledOut(text: string): string {
  return text
    .replace(/ before \w+ing\b/, '')
    .replace(/(\d(?:h|hr|m|min))(?=\d)/g, '$1 ')
    .replace(/(?<![\d-])(\d\d)-(\d\d)(?= \d\d:)/, '$1/$2')
    .replace(
      /\b(?:wait|after|reset_seconds\W+)\s*(\d+(?=,|}))?(?=[\d,}])/i,
      (_, seconds) => `in ${seconds ? `${seconds}s` : ''}`,
    )
}

function timesIn(text: string, now: number, timezone?: number): ParsedResult[] {
  // A time that has only just passed is today's, so the search for the next one starts an hour ago.
  const parse = (from: number): ParsedResult[] =>
    (CHINESE_TIME.test(text) ? zh : en).casual.parse(text, { instant: new Date(from), timezone }, { forwardDate: true })
  const isWait = (result: ParsedResult): boolean =>
    result.tags().has('result/relativeDate') || /后|後|内/.test(result.text)
  const stated = parse(now - HOUR_MS).filter((result) => !isWait(result) && /\d/.test(result.text))
  return stated.length > 0 ? stated : parse(now).filter(isWait)
}

/** A day with no hour counts to its end. */
function endOf({ start }: ParsedResult): number {
  const isWholeDay = start.isCertain('day') && !start.isCertain('hour') && !start.tags().has('result/relativeDate')
  return start.date().getTime() + (isWholeDay ? 12 * HOUR_MS : 0)
}

/** When the limit that an error tells of will have ended, if it says. Of several readings, the latest counts. */
export function resetTimeIn(error: string, now: number): number | undefined {
  const lead = error.search(LEAD)
  if (lead < 0) return undefined
  const text = spelledOut(error.slice(lead))
  const zone = namedZoneIn(error, now)
  const here = timesIn(text, now, zone)
  const isDated = ({ start }: ParsedResult): boolean => start.isCertain('year') && start.isCertain('hour')
  const inBeijing = zone === undefined ? timesIn(text, now, BEIJING_MINUTES).filter(isDated) : []
  const latest = Math.max(...[...here, ...inBeijing].map(endOf))
  if (latest < now - HOUR_MS) return undefined
  // A long wait gets a minute more, for clocks that differ.
  return latest > now && latest < now + MINUTE_MS ? latest : Math.max(latest, now) + MINUTE_MS
}
