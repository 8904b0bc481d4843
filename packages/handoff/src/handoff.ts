export interface Handoff {
  /** Where things stand now. */
  note: string
  /** The rolling memory. A free-form file has none. */
  summary: string | undefined
}

/** What a note is expected to stay within. */
export const NOTE_BUDGET = 2000

interface Tagged {
  note: string | undefined
  summary: string | undefined
  /** Whatever stands outside the two parts. */
  rest: string
}

/** Takes out the last part that `tag` encloses. Prose may mention a tag, so the nearest opening one counts. */
function extract(text: string, tag: string): { part: string | undefined; rest: string } {
  const end = text.lastIndexOf(`</${tag}>`)
  const start = end < 0 ? -1 : text.lastIndexOf(`<${tag}>`, end)
  if (start < 0) return { part: undefined, rest: text }
  return {
    part: text.slice(start + tag.length + 2, end).trim() || undefined,
    rest: text.slice(0, start) + text.slice(end + tag.length + 3),
  }
}

export function readTags(text: string): Tagged {
  const summary = extract(text, 'forge-summary')
  const note = extract(summary.rest, 'forge-note')
  return { note: note.part, summary: summary.part, rest: note.rest.trim() }
}

/** A file that is exactly a note and a summary in their tags is read as those. Any other text is the note, whole. */
export function handoffFromFile(text: string): Handoff {
  const { note, summary, rest } = readTags(text)
  return note && !rest ? { note, summary } : { note: text.trim(), summary: undefined }
}

export function renderTags({ note, summary }: Handoff): string {
  return `<forge-note>\n${note}\n</forge-note>\n\n<forge-summary>\n${summary ?? ''}\n</forge-summary>\n`
}
