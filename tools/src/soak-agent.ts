import { handoffText, type MockReply, type MockRequest, newsOf, text, textOf, words } from '@forge/testkit'

export type Span = [start: number, end: number]

type Answer = Exclude<MockReply, (request: MockRequest) => unknown>

/** Between two reloads come this many steps of about 11,000 tokens, so every reload has a full tail and a cut. */
const STEPS = 6
/** The default retain holds four of them, each a call and a result. */
const LEAST_KEPT = 6
/** Every so many reloads the agent pauses for a background shell, and the others come in the middle of its turn. */
const PAUSE_EVERY = 10
/** Long enough for a reload at that pause. */
const PAUSE_SECONDS = 3
/** The summary holds the numbers of this many reloads, and so stays within its budget. */
const REMEMBERED = 200

/** The model's replies and the tools' results, which a reload must pass on unchanged. */
function exchangesOf({ messages }: MockRequest): string[] {
  const blocks = messages.flatMap(({ role, content }) =>
    content.filter(({ type }) => role === 'assistant' || type === 'tool_result'),
  )
  return blocks.map((block) => JSON.stringify(block))
}

function summaryAfter(reloads: number): string {
  const numbers = Array.from({ length: reloads }, (_, index) => ` s${index + 1}`)
  return `SUMMARY:${numbers.slice(-REMEMBERED).join('')}.`
}

function bash(input: object, context: number): Answer {
  return { content: [{ type: 'tool_use', name: 'Bash', input }], context }
}

/** A mock model that works for ever, writes its handoffs, and checks each first request after a reload. */
export class SoakAgent {
  readonly losses: string[] = []
  /** From a reply to the conversation's next request, with and without a reload in between. */
  readonly midTurnMs: number[] = []
  readonly stepMs: number[] = []
  /** When each of those reloads began and ended, in milliseconds since 1970. */
  readonly midTurnSpans: Span[] = []
  handoffs = 0
  isDone = false
  private readonly wanted: number
  private inPlace = 0
  private step = 0
  private stepsSinceReload = 0
  private hasReloaded = false
  private isPausing = false
  private before: MockRequest | undefined
  private repliedAt = 0

  constructor(wanted: number) {
    this.wanted = wanted
  }

  readonly reply = (request: MockRequest): Answer => {
    if (newsOf(request).includes('[Forge handoff request]')) return this.handoff(request)
    if (request.kind === 'compact')
      this.losses.push(`after reload ${this.handoffs}: the client compacted without Forge`)
    const ms = performance.now() - this.repliedAt
    if (this.before && !this.isPausing) (this.hasReloaded ? this.midTurnMs : this.stepMs).push(ms)
    if (this.hasReloaded && !this.isPausing) this.midTurnSpans.push([Date.now() - ms, Date.now()])
    if (this.hasReloaded) this.checkArrival(request)
    this.before = request
    const answer = this.work()
    this.repliedAt = performance.now()
    return answer
  }

  /** From what its context holds, so that a summary that was lost once stays lost. */
  private handoff(request: MockRequest): Answer {
    const previous = /SUMMARY:([ s\d]*)/.exec(textOf(request))?.[1]?.match(/ s\d+/g) ?? []
    const summary = `SUMMARY:${[...previous, ` s${++this.handoffs}`].slice(-REMEMBERED).join('')}.`
    const written = handoffText(`NOTE ${this.handoffs}.`, summary)
    this.hasReloaded = true
    if (request.kind !== 'compact') return [text(written)]
    this.inPlace++
    return [text(`<summary>${written}</summary>`)]
  }

  private checkArrival(request: MockRequest): void {
    const sent = textOf(request)
    const parts = [
      '<forge-handoff>',
      summaryAfter(this.handoffs),
      `NOTE ${this.handoffs}.`,
      'THE RED LINE',
      'THE FIRST PROMPT',
    ]
    for (const part of parts)
      if (sent.split(part).length !== 2) this.losses.push(`reload ${this.handoffs}: not one "${part}"`)
    // Since the request before, there has been one reply: a call with its result, or the words that end a turn.
    const all = exchangesOf(request)
    const kept = all.slice(0, this.isPausing ? -1 : -2)
    const isSuffix =
      kept.join() ===
      exchangesOf(this.before as MockRequest)
        .slice(-kept.length)
        .join()
    const hasLastStep = all.slice(kept.length).join().includes(`step ${this.step} `)
    if (!isSuffix || !hasLastStep || all.length < LEAST_KEPT)
      this.losses.push(`reload ${this.handoffs}: the latest steps differ`)
    Object.assign(this, { hasReloaded: false, isPausing: false, stepsSinceReload: 0 })
  }

  private work(): Answer {
    this.isDone = this.inPlace >= this.wanted
    if (this.isDone) return { content: [text('The work is done.')], context: 60_000 }
    const name = `step ${++this.step} `
    const place = ++this.stepsSinceReload
    const pauses = this.handoffs % PAUSE_EVERY === PAUSE_EVERY - 1
    if (place < STEPS || !pauses)
      return bash({ command: `echo ${name}${words(3000)}` }, place < STEPS ? 20_000 : 370_000)
    if (place === STEPS) return bash({ command: `sleep ${PAUSE_SECONDS}`, run_in_background: true }, 20_000)
    this.isPausing = true
    return { content: [text(`Waiting at ${name}for the shell.`)], context: 330_000 }
  }
}
