// Rows that a runtime writes from a hook's output cannot carry a field of Forge's, so their text begins with a mark.
// Stored sessions hold these marks: add to them, never change them.
export const REQUEST_MARK = '[Forge handoff request]'
export const GATE_MARK = '[Forge gate]'
export const PACKET_MARK = '[Forge packet]'
export const RED_LINES_MARK = '[Forge red lines]'
/** Heads what recall prints, so that a later search does not find what an earlier one did. */
export const RECALL_MARK = '[Forge recall]'

export function startsWithMark(text: string): boolean {
  return [REQUEST_MARK, GATE_MARK, PACKET_MARK, RED_LINES_MARK].some((mark) => text.startsWith(mark))
}

/** A line that Forge adds inside a tail. */
export function forgeLine(text: string): string {
  return `[Forge: ${text}]`
}

/** Ends a tail that does not end on a reply. */
export const CLOSING_LINE: string = forgeLine('the conversation moved to a new session here, before the next reply.')

/** Where a session came from. A packet ends with this, so that a runtime's fork of the session still knows. */
export interface Descent {
  lineage: string
  previous: string
  /** How many reloads led to it. It spares the status line a read of the journal. */
  reloads: number
}

export function renderDescent({ reloads, lineage, previous }: Descent): string {
  return `Reloads so far: ${reloads}\nLineage: ${lineage}\nPrevious session: ${previous}\n</forge-handoff>`
}

export function readDescent(packet: string): Descent | undefined {
  const ending = /Reloads so far: (\d+)\nLineage: (.+)\nPrevious session: (.+)\n<\/forge-handoff>/
  const [, reloads, lineage, previous] = ending.exec(packet) ?? []
  return lineage && previous ? { lineage, previous, reloads: Number(reloads) } : undefined
}
