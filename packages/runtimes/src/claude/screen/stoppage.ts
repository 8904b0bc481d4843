import type { ReportedError, Stoppage } from '@forge/pane'
import { isAboutBalance, overflowIn } from '../../api-errors.ts'
import { lastTurn } from './turn.ts'

const LIMIT = /(usage|rate|session|weekly|hour) limit|limit (reached|will reset)|hit your .*limit|\b429\b/i
const LASTING = /invalid api key|\/login|API Error: 40[0-4]\b/i
/** The client's error lines. They have other marks than a reply, except for an API error in older versions. */
const ERROR =
  /^(\s+⎿\s+|∷ )(API Error|Request timed out|Connection error|Credit balance|Prompt is too long|Invalid API key|You.ve (hit|reached) your|[\w -]{0,24}limit reached)|^[●⏺] API Error: \d{3}\b/i

function kindOf(text: string, error: string | undefined): Stoppage['kind'] {
  if (error !== 'rate_limit' && overflowIn(text)) return 'overflow'
  if (error === 'billing_error' || isAboutBalance(text)) return 'balance'
  const isKnown = error !== undefined && error !== 'unknown'
  if (isKnown ? error === 'rate_limit' : LIMIT.test(text)) return 'limit'
  return (isKnown ? ['server_error', 'overloaded'].includes(error) : !LASTING.test(text)) ? 'passing' : 'lasting'
}

export function stoppageIn(said: string[], { error, errorText }: ReportedError = {}): Stoppage | undefined {
  const turn = lastTurn(said)
  const lastMark = turn.findLastIndex((line) => /^\s*[⎿●⏺∷]/.test(line))
  const last = turn.slice(Math.max(0, lastMark))
  // A reply on the screen means that the agent has gone on since the hook spoke.
  if (!ERROR.test(last[0] ?? '') && (error === undefined || /^[●⏺]/.test(last[0] ?? ''))) return undefined
  // The screen breaks a long line anywhere, in a date too.
  const text = errorText ?? last.map((line) => line.trim()).join(' ')
  return { kind: kindOf(text, error), text }
}
