const TAGS = /<(\/?)(think|thinking|forge-note|forge-summary)>/g
const NEAR = 40

/**
 * A reply without the reasoning that some servers put in its text, between `<think>` tags. Others leave the opening tag
 * out. A tag in the middle of a sentence or inside a handoff is only being talked about, and stays.
 */
export function withoutReasoning(reply: string): string {
  if (!reply.includes('think')) return reply
  let [kept, from] = ['', 0]
  let inside: 'reasoning' | 'handoff' | undefined
  for (const { 0: tag, 1: isClosing, 2: name = '', index } of reply.matchAll(TAGS)) {
    const end = index + tag.length
    const opensLine = /(^|\n|<\/forge-\w+>)[ \t]*$/.test(reply.slice(Math.max(0, index - NEAR), index))
    const after = reply.slice(end, end + NEAR)
    if (name.startsWith('forge-')) {
      if (inside !== 'reasoning' && (isClosing || opensLine)) inside = isClosing ? undefined : 'handoff'
    } else if (!isClosing) {
      if (inside || !opensLine) continue
      kept += reply.slice(from, index)
      inside = 'reasoning'
    } else if (
      inside === 'reasoning' ||
      /^\s*<forge-/.test(after) ||
      (!inside && (opensLine || /^\r?\n/.test(after)))
    ) {
      if (inside !== 'reasoning') kept = ''
      from = end
      inside = undefined
    }
  }
  if (inside === 'reasoning') return kept
  return from === 0 ? reply : (kept + reply.slice(from)).trim()
}
