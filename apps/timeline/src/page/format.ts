import type { Words } from './words.ts'

const STYLES = {
  day: { dateStyle: 'full' },
  shortDay: { month: 'short', day: 'numeric' },
  time: { timeStyle: 'short' },
  moment: { dateStyle: 'medium', timeStyle: 'short' },
} satisfies Record<string, Intl.DateTimeFormatOptions>

/** Making a formatter takes far longer than using one. */
const formatters = new Map<string, Intl.DateTimeFormat>()

export function dated(at: string | number, style: keyof typeof STYLES, { locale }: Words): string {
  const formatter = formatters.get(locale + style) ?? new Intl.DateTimeFormat(locale, STYLES[style])
  formatters.set(locale + style, formatter)
  const date = new Date(at)
  return Number.isNaN(date.getTime()) ? '' : formatter.format(date)
}

/** In its two largest units. */
export function span(ms: number, { units }: Words): string {
  const minutes = Math.max(1, Math.round(ms / 60_000))
  const parts = [
    [Math.floor(minutes / 1440), units.day],
    [Math.floor(minutes / 60) % 24, units.hour],
    [minutes < 1440 ? minutes % 60 : 0, units.minute],
  ]
  return parts.flatMap(([count, unit]) => (count ? `${count} ${unit}` : [])).join(' ')
}

export function thousands(tokens: number): string {
  return tokens < 1000 ? `${Math.round(tokens)}` : `${Math.round(tokens / 1000)}k`
}

export function shortId(id: string): string {
  return id.slice(0, id[14] === '7' ? 13 : 8)
}

export function folderName(path: string | null): string | undefined {
  return path?.split(/[/\\]/).findLast(Boolean)
}
