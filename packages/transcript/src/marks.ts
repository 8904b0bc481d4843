// Rows that a runtime writes from a hook's output cannot carry a field of Forge's, so their text begins with a mark.
// Stored sessions hold these marks: add to them, never change them.
export const GATE_MARK = '[Forge gate]'
export const PACKET_MARK = '[Forge packet]'
export const RED_LINES_MARK = '[Forge red lines]'

export function startsWithMark(text: string): boolean {
  return [GATE_MARK, PACKET_MARK, RED_LINES_MARK].some((mark) => text.startsWith(mark))
}

/** A line that Forge adds inside a tail. */
export function forgeLine(text: string): string {
  return `[Forge: ${text}]`
}
