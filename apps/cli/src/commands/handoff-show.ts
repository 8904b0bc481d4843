import { type Handoffs, type HandoffVersion, handoffs } from '@forge/core'
import { forgeError, isPhrase, say } from '@forge/messages'
import { localTime, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'

function chosen({ current, versions }: Handoffs, number: string | undefined): HandoffVersion | null {
  if (number === undefined) return current
  const version = /^\d+$/.test(number) ? versions[Number(number) - 1] : undefined
  if (version) return version
  throw forgeError('bad-argument/version', { number, count: versions.length })
}

export async function run(
  session: string | undefined,
  options: { number?: string; runtime?: string; json?: boolean },
): Promise<void> {
  const all = await handoffs({ session, runtime: options.runtime })
  const handoff = chosen(all, options.number)
  printResult({ sessionId: all.sessionId, handoff, warnings: all.warnings }, options, () => {
    if (!handoff) return [say('handoff/none-yet', { session: shortId(all.sessionId) })]
    const number = all.versions.findIndex(({ path }) => path === handoff.path) + 1
    const { origin, sessionId, at } = handoff
    const id = `handoff/origin-${origin}`
    const how = isPhrase(id) ? say(id) : plain(origin)
    const heading = { number, count: all.versions.length, how, session: shortId(sessionId), at: localTime(at) }
    return [
      style.dim(say('handoff/heading', heading)),
      ...['', style.bold(say('label/note')), plain(handoff.note)],
      ...(handoff.summary === null ? [] : ['', style.bold(say('label/summary')), plain(handoff.summary)]),
    ]
  })
}
