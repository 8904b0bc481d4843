import { RED_LINES_MARK, type Warning } from '@forge/transcript'

const RED_LINES_BUDGET = 2000

/** The user's rules and then the project's, as one text. */
export function joinRedLines(files: readonly (string | undefined)[]): string | undefined {
  const texts = files.map((text) => text?.trim()).filter(Boolean)
  return [...new Set(texts)].join('\n\n') || undefined
}

export function renderRedLines(redLines: string): string {
  return `${RED_LINES_MARK} The user's standing rules, which still apply:\n\n${redLines}`
}

export function oversizedRedLines(redLines: string | undefined): Warning[] {
  if (!redLines || redLines.length <= RED_LINES_BUDGET) return []
  const message =
    `The red lines hold ${redLines.length} characters. They go in whole, but they work by being few: ` +
    `keep them under ${RED_LINES_BUDGET}.`
  return [{ code: 'red-lines-oversized', message }]
}
