import { en, type ParsedResult, zh } from 'chrono-node'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
/** Chinese vendors give their own time, and name no zone. */
const BEIJING_MINUTES = 8 * 60
/** The English parser is the better one for a date in digits alone, whatever the language around it. */
const CHINESE_TIME = /\d\s*([年月日号点點时時天秒]|个?小[时時]|分[钟鐘])|[今明后][天日]/
/** What comes before these words may be the length of the limit, or the time of the error. */
const LEAD =
  /reset|retry|try again|wait|until|renew|refresh|resume|available|[将將请請][在于於等]|\d{4}[-年/]|\d+\s*(个?小[时時]|分[钟鐘]|秒|天)[之以]?[后後]|[今明后][天日]|\d+月\d|[\d:]{4,8}\s*[后後]?\s*(恢[复復]|重置)|\|\d{10}\b/i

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
    .replace(/^\|(\d{10})\b/, (_, seconds) => new Date(seconds * 1000).toISOString())
    .replace(/(?:retry-after|reset_seconds)\W+(\d+)\b(?![-:/])/i, 'in $1s')
    .replace(/ before \w+ing\b/, '')
    .replace(/(\d(?:h|hr|m|min))(?=\d)/g, '$1 ')
    .replace(/(?<![\d-])(\d\d)-(\d\d)(?= \d\d:)/, '$1/$2')
    .replace(/\b(?:wait|after)\s+(?=\d)/i, 'in ')
}

function timesIn(text: string, now: number, timezone?: number): ParsedResult[] {
  // A time that has only just passed is today's, so the search for the next one starts an hour ago.
  const parse = (from: number): ParsedResult[] =>
    (CHINESE_TIME.test(text) ? zh : en).casual.parse(text, { instant: new Date(from), timezone }, { forwardDate: true })
  const isWait = (result: ParsedResult): boolean =>
    result.tags().has('result/relativeDate') || /后|後|内/.test(result.text)
  const stated = parse(now - HOUR_MS).filter((result) => !isWait(result) && !/^(now|today|tonight)$/i.test(result.text))
  return stated.length > 0 ? stated : parse(now).filter(isWait)
}

/** A day with no hour counts to its end. */
function endOf({ start }: ParsedResult): number {
  const namesDay = start.isCertain('day') || start.isCertain('weekday')
  const isWholeDay = namesDay && !start.isCertain('hour') && !start.tags().has('result/relativeDate')
  const sinceMidnight = (start.get('hour') ?? 0) * HOUR_MS + (start.get('minute') ?? 0) * MINUTE_MS
  return start.date().getTime() + (isWholeDay ? 24 * HOUR_MS - sinceMidnight : 0)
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
