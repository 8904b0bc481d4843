import type { Warning } from '@forge/messages'
import { warningIf } from '@forge/messages'
import { forgeLine, RED_LINES_MARK } from '@forge/transcript'

const RED_LINES_BUDGET = 2000

/** The user's rules and then the project's, as one text. */
export function joinRedLines(files: readonly (string | undefined)[]): string | undefined {
  const texts = files.map((text) => text?.trim()).filter(Boolean)
  return [...new Set(texts)].join('\n\n') || undefined
}

/**
 * The red lines as the agent reads them. A hook's output is limited, so past `limit` they end in a notice.
 * `afterReload` is the reload's number, which sets this text apart from an earlier reload's that is still in the tail.
 */
export function renderRedLines(redLines: string, { limit = Number.POSITIVE_INFINITY, afterReload = 0 } = {}): string {
  const when = afterReload ? ` after reload ${afterReload}` : ''
  const text = `${RED_LINES_MARK} The user's standing rules, which still apply${when}:\n\n${redLines}`
  const rest = `\n${forgeLine('the rest did not fit. Run "forge red-lines" now to read them all.')}`
  return text.length <= limit ? text : text.slice(0, limit - rest.length).toWellFormed() + rest
}

export function oversizedRedLines({ length }: string = ''): Warning[] {
  return warningIf(length > RED_LINES_BUDGET, 'red-lines-oversized', { length, limit: RED_LINES_BUDGET })
}
