import { ForgeError, type Handoffs, type HandoffVersion, handoffs } from '@forge/core'
import { localTime, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'

const ORIGINS: Record<string, string> = { gate: 'written at the gate', asked: 'written on request' }

function chosen({ current, versions }: Handoffs, number: string | undefined): HandoffVersion | null {
  if (number === undefined) return current
  const version = /^\d+$/.test(number) ? versions[Number(number) - 1] : undefined
  if (version) return version
  const message = `There is no version ${number} among the ${versions.length} stored. "forge handoff list" shows them.`
  throw new ForgeError('bad-argument', message, { kind: 'usage' })
}

export async function run(
  session: string | undefined,
  options: { number?: string; runtime?: string; json?: boolean },
): Promise<void> {
  const all = await handoffs({ session, runtime: options.runtime })
  const handoff = chosen(all, options.number)
  printResult({ sessionId: all.sessionId, handoff, warnings: all.warnings }, options, () => {
    if (!handoff)
      return [`Session ${shortId(all.sessionId)} has no handoff yet. The gate asks for one when it is nearly full.`]
    const number = all.versions.findIndex(({ path }) => path === handoff.path) + 1
    const how = `${ORIGINS[handoff.origin] ?? plain(handoff.origin)} in session ${shortId(handoff.sessionId)}`
    return [
      style.dim(`Handoff ${number} of ${all.versions.length}, ${how}, ${localTime(handoff.at)}`),
      ...['', style.bold('Note'), plain(handoff.note)],
      ...(handoff.summary === null ? [] : ['', style.bold('Summary'), plain(handoff.summary)]),
    ]
  })
}
