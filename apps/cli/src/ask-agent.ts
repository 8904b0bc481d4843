import { createInterface } from 'node:readline/promises'
import { askForHandoff, planReload, type ReloadRequest } from '@forge/core'
import { say } from '@forge/messages'
import { shortId } from './output/format.ts'
import { printNotice, printWarnings } from './output/print.ts'

/** A model call costs money, so anything but a yes is a no. */
export async function agreesToAsk(reason: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')))
  const question = terminal.question(say('ask/question', { reason })).catch(() => '')
  const answer = await Promise.race([question, closed])
  terminal.close()
  return /^y(es)?$/i.test(answer.trim())
}

/** Has the agent write the handoff for a reload, unless something else would stop that. Gives the session's path. */
export async function askAgent(request: ReloadRequest & { anyProvider?: boolean }): Promise<string> {
  const { source, warnings } = await planReload(request)
  if (warnings.some(({ code }) => code === 'already-reloaded')) return source.path
  printNotice(say('ask/asking', { session: shortId(source.id) }))
  const asked = await askForHandoff({
    session: source.path,
    runtime: request.runtime,
    anyProvider: request.anyProvider,
  })
  printWarnings(asked.warnings.filter(({ code }) => !warnings.some((known) => known.code === code)))
  return source.path
}
