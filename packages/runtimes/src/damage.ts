import type { Warning } from '@forge/messages'
import { type ForgeError, forgeError, warning } from '@forge/messages'
import { forgeLine } from '@forge/transcript'

export const NO_CALL_LINE: string = forgeLine('a tool result was left out here, because its call is missing.')
export const NO_RESULT_LINE: string = forgeLine('no result was recorded for this call.')

export type Damage =
  | 'torn-line'
  | 'corrupt-line'
  | 'missing-parent'
  | 'parent-cycle'
  | 'unfinished-step'
  | 'unanswered-call'
  | 'orphan-result'

/** The damage in a file, by offset, so that damage before the cut need not be reported. */
export class DamageLog {
  private readonly places = new Map<Damage, Set<number>>()

  note(damage: Damage, offset: number): void {
    this.places.set(damage, (this.places.get(damage) ?? new Set<number>()).add(offset))
  }

  warningsFrom(offset: number): Warning[] {
    return [...this.places].flatMap(([code, all]) => {
      const [first, ...more] = [...all].filter((place) => place >= offset).sort((a, b) => a - b)
      return first === undefined ? [] : warning(code, { first, more: more.length })
    })
  }
}

/** For a new session that fails its own check. */
export function checkFailed(problem: string): ForgeError {
  return forgeError('check-failed', { problem })
}
