/** The local time as ISO text, to the second and with no zone. `Intl` is slow to load, so it is not used. */
export function localIso(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19)
}
