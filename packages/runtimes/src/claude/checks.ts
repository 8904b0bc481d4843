import { ForgeError, type JsonObject, parseObject } from '@forge/transcript'
import { answersOf, callsOf, isReply, replyId } from './record.ts'

function failure(problem: string): ForgeError {
  return new ForgeError(
    'check-failed',
    `The new session failed a check, so nothing was written: ${problem}. ` +
      'A smaller --retain may leave the damaged rows out. Please report this.',
  )
}

function parseAll(text: string): JsonObject[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line, index) => {
      const record = parseObject(line)
      if (!record) throw failure(`row ${index + 1} does not parse`)
      return record
    })
}

function checkChain(chain: JsonObject[]): void {
  const seen = new Set<unknown>()
  for (const [index, record] of chain.entries()) {
    if (record.parentUuid !== (chain[index - 1]?.uuid ?? null)) throw failure(`the chain breaks at row ${record.uuid}`)
    if (seen.has(record.uuid)) throw failure(`two rows have the id ${record.uuid}`)
    seen.add(record.uuid)
  }
}

function checkPairs(chain: JsonObject[]): void {
  const open = new Set<string>()
  const allAnswered = (): void => {
    for (const id of open) throw failure(`the call ${id} has no result`)
  }
  let reply: unknown
  for (const record of chain) {
    if (isReply(record) && replyId(record) !== reply) allAnswered()
    if (isReply(record)) reply = replyId(record)
    for (const id of callsOf(record)) open.add(id)
    for (const id of answersOf(record)) if (!open.delete(id)) throw failure(`the result for ${id} has no call`)
  }
  allAnswered()
}

/** The client repairs a broken session without a word, so a new one is read back and checked before it appears. */
export function checkSession(text: string): void {
  const chain = parseAll(text).filter((record) => record.uuid !== undefined)
  checkChain(chain)
  checkPairs(chain)
}
