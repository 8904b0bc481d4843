import { type Handoffs, handoffs, type SessionRequest } from '@forge/core'
import { latestHandoff } from '@forge/core/apps'
import { forgeError, isPhrase, say } from '@forge/messages'
import { localTime, shortId } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'

async function numbered(request: SessionRequest, number: string): Promise<Omit<Handoffs, 'versions'>> {
  const { versions, ...rest } = await handoffs(request)
  const current = /^\d+$/.test(number) ? versions[Number(number) - 1] : undefined
  if (current) return { ...rest, current }
  throw forgeError('bad-argument/version', { number, count: versions.length })
}

export async function run(
  session: string | undefined,
  options: { number?: string; runtime?: string; json?: boolean },
): Promise<void> {
  const request = { session, runtime: options.runtime }
  const { number } = options
  const found = await (number === undefined ? latestHandoff(request) : numbered(request, number))
  const handoff = found.current
  printResult({ sessionId: found.sessionId, handoff, warnings: found.warnings }, options, () => {
    if (!handoff) return [say('handoff/none-yet', { session: shortId(found.sessionId) })]
    const { origin, sessionId, at } = handoff
    const id = `handoff/origin-${origin}`
    const how = isPhrase(id) ? say(id) : plain(origin)
    const heading = { number, how, session: shortId(sessionId), at: localTime(at) }
    return [
      style.dim(say('handoff/heading', heading)),
      ...['', style.bold(say('label/note')), plain(handoff.note)],
      ...(handoff.summary === null ? [] : ['', style.bold(say('label/summary')), plain(handoff.summary)]),
    ]
  })
}
