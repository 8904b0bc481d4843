const TAGS = /<(\/?)(think|thinking|forge-note|forge-summary)>|^ *```/gm
const NEAR = 40

/**
 * A reply without the reasoning that some servers put in its text, between `<think>` tags. Others leave the opening tag
 * out. A tag in the middle of a sentence, in code or in a handoff is only being talked about, and stays.
 */
export function withoutReasoning(reply: string): string {
  if (!reply.includes('think')) return reply
  let [kept, from] = ['', 0]
  let inside: 'reasoning' | 'handoff' | 'code' | undefined
  for (const { 0: tag, 1: isClosing, 2: name = '', index } of reply.matchAll(TAGS)) {
    const end = index + tag.length
    const opensLine = /(^|\n|<\/forge-\w+>)[ \t]*$/.test(reply.slice(Math.max(0, index - NEAR), index))
    const after = reply.slice(end, end + NEAR)
    const endsText = opensLine || (/\S/.test(reply[index - 1] ?? '') && /^\r?\n/.test(after))
    if (!name) inside = inside === 'code' ? undefined : (inside ?? 'code')
    else if (name.startsWith('forge-')) {
      if (inside !== 'reasoning' && (isClosing || opensLine)) inside = isClosing ? undefined : 'handoff'
    } else if (!isClosing) {
      if (inside || !opensLine) continue
      kept += reply.slice(from, index)
      inside = 'reasoning'
    } else if (inside === 'reasoning' || /^\s*<forge-/.test(after) || (!inside && endsText)) {
      if (inside !== 'reasoning') kept = ''
      from = end
      inside = undefined
    }
  }
  // Reasoning that was cut off is all that a reply has.
  if (inside === 'reasoning') return kept.trim() ? reply : ''
  return from === 0 ? reply : (kept + reply.slice(from)).trim()
}
