import { withoutReasoning } from './reasoning.ts'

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
  /** Whatever stands outside the two parts, apart from reasoning. */
  rest: string
}

interface Extracted {
  part: string | undefined
  rest: string
}

/**
 * Takes out the last part that `tag` encloses. A part may mention the tags, and so may the prose around it. So tags at
 * the edge of a line count first, and an opening tag inside an open part never starts a new one.
 */
function extract(text: string, tag: string, atEdges: boolean): Extracted {
  const opensLine = (at: number): boolean => /(^|\n|<\/forge-\w+>)[ \t*`]*$/.test(text.slice(Math.max(0, at - 40), at))
  const endsLine = (at: number): boolean => /^[ \t*`]*($|\r?\n|<forge-)/.test(text.slice(at, at + 40))
  let open: number | undefined
  let isClosed = false
  let span: [start: number, end: number] | undefined
  for (const { 0: found, 1: isClosing, index } of text.matchAll(new RegExp(`<(/?)${tag}>`, 'g'))) {
    if (isClosing && open !== undefined) {
      span = [open, index]
      isClosed = !atEdges || endsLine(index + found.length)
    } else if (!isClosing && (open === undefined || isClosed) && (!atEdges || opensLine(index))) {
      open = index
      isClosed = false
    }
  }
  if (!span) return { part: undefined, rest: text }
  const part = text.slice(span[0] + tag.length + 2, span[1]).trim()
  const isPlaceholder = /^[.…\s]*$/.test(part)
  return { part: isPlaceholder ? undefined : part, rest: text.slice(0, span[0]) + text.slice(span[1] + tag.length + 3) }
}

export function readTags(text: string): Tagged {
  const tagged: Tagged = { note: undefined, summary: undefined, rest: withoutReasoning(text) }
  for (const atEdges of [true, false]) {
    for (const name of ['summary', 'note'] as const) {
      if (tagged[name] !== undefined) continue
      const { part, rest } = extract(tagged.rest, `forge-${name}`, atEdges)
      Object.assign(tagged, { [name]: part, rest })
    }
  }
  return { ...tagged, rest: tagged.rest.trim() }
}

/** A file that is exactly a note and a summary in their tags is read as those. Any other text is the note, whole. */
export function handoffFromFile(text: string): Handoff {
  const { note, summary, rest } = readTags(text)
  return note && !rest ? { note, summary } : { note: text.trim(), summary: undefined }
}

export function renderTags({ note, summary }: Handoff): string {
  return `<forge-note>\n${note}\n</forge-note>\n\n<forge-summary>\n${summary ?? ''}\n</forge-summary>\n`
}
