import { count, requested } from '@forge/config'
import { say } from '@forge/messages'

/** A smaller number, as in "3 bugs are left", is taken for the start of the user's words. */
const LEAST_RETAIN = 1000

/** Splits what follows `/forge:reload` into a retain, if it begins with one, and words that steer the handoff. */
export function readCommandWords(text = ''): { retain?: number; focus?: string } {
  const [, first = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text.trim()) ?? []
  if (/^[\d.-]+[a-z]*$/i.test(first) && /\d/.test(first) && rest === '')
    return { retain: requested(count, say('argument/retain'), first) }
  const retain = count.read(first) ?? 0
  return retain >= LEAST_RETAIN ? { retain, focus: rest || undefined } : { focus: text.trim() || undefined }
}
