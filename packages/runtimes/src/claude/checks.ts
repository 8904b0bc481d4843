import { say } from '@forge/messages'
import { type JsonObject, parseObject } from '@forge/system'
import { checkFailed } from '../damage.ts'
import { answersOf, callsOf, isReply, replyId } from './record.ts'

/** Takes the rows of the chain one by one, so that none has to be kept. */
class ChainCheck {
  private readonly ids = new Set<unknown>()
  private readonly openCalls = new Set<string>()
  private previous: unknown = null
  private reply: unknown

  add(record: JsonObject): void {
    if (record.parentUuid !== this.previous) throw checkFailed(say('successor/broken-chain', { row: `${record.uuid}` }))
    if (this.ids.has(record.uuid)) throw checkFailed(say('successor/same-id', { id: `${record.uuid}` }))
    this.ids.add(record.uuid)
    this.previous = record.uuid

    if (isReply(record) && replyId(record) !== this.reply) {
      this.endStep()
      this.reply = replyId(record)
    }
    for (const id of callsOf(record)) this.openCalls.add(id)
    for (const id of answersOf(record))
      if (!this.openCalls.delete(id)) throw checkFailed(say('successor/no-call', { id }))
  }

  endStep(): void {
    for (const id of this.openCalls) throw checkFailed(say('successor/no-result', { id }))
  }
}

/** The client repairs a broken session without a word, so a new one is read back and checked before it appears. */
export function checkSession(lines: readonly string[]): void {
  const chain = new ChainCheck()
  for (const [index, line] of lines.entries()) {
    const record = parseObject(line)
    if (!record) throw checkFailed(say('successor/bad-row', { row: index + 1 }))
    if (record.uuid !== undefined) chain.add(record)
  }
  chain.endStep()
}
