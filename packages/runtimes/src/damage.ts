import type { Warning } from '@forge/messages'
import { forgeLine } from '@forge/transcript'

export const NO_CALL_LINE: string = forgeLine('a tool result was left out here, because its call is missing.')
export const NO_RESULT_LINE: string = forgeLine('no result was recorded for this call.')

const WORDING = {
  'torn-line': 'The last line is incomplete, as when the runtime is stopped while writing. It was left out',
  'corrupt-line': 'A line is not valid JSON. It was left out',
  'missing-parent': "A row's parent is not in the file, or too far back to find. The rows were joined in file order",
  'parent-cycle': 'Rows name one another as parents. They were joined in file order',
  'unfinished-step': 'The last step is not finished, so it was left out whole',
  'unanswered-call': 'A tool call never got its result. It was left out, or given a line that says so',
  'orphan-result': 'A tool result has no call. It was replaced by a line that says so',
}

export type Damage = keyof typeof WORDING

/** What is wrong with a file, by place, so that damage before the cut troubles nobody. */
export class DamageLog {
  private readonly places = new Map<Damage, Set<number>>()

  note(damage: Damage, offset: number): void {
    this.places.set(damage, (this.places.get(damage) ?? new Set<number>()).add(offset))
  }

  from(offset: number): Warning[] {
    return [...this.places].flatMap(([code, all]) => {
      const [first, ...more] = [...all].filter((place) => place >= offset).sort((a, b) => a - b)
      if (first === undefined) return []
      const others = more.length > 0 ? `, and ${more.length} more after it` : ''
      return [{ code, message: `${WORDING[code]} (at byte ${first}${others}).` }]
    })
  }
}
