// Has the real interactive Claude Code work through many reloads on autopilot, with no key after the first prompt.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import {
  claudeEnvironment,
  clientProblem,
  handoffText,
  type MockReply,
  type MockRequest,
  newsOf,
  Scratch,
  startMock,
  Terminal,
  text,
  textOf,
  until,
  words,
} from '@forge/testkit'
import { markdownTable, median, quantile, target } from './statistics.ts'

/** Each session gains this many steps of about 11,000 tokens, so every reload has a full tail and a cut. */
const STEPS = 10
/** The default retain holds four of them, each a call and a result. */
const LEAST_KEPT = 6

const { values } = parseArgs({ options: { reloads: { type: 'string', default: '50' } } })
const wanted = Number(values.reloads)
if (!Number.isInteger(wanted) || wanted < 1) throw new Error(`--reloads must be a whole number, not ${values.reloads}.`)
const problem = clientProblem()
if (problem) throw new Error(`Cannot soak: ${problem}.`)

const scratch = new Scratch()
const losses: string[] = []
const handoffTimes: number[] = []
const resumeTimes: number[] = []
let step = 0

function summaryAfter(reloads: number): string {
  return `SUMMARY:${Array.from({ length: reloads }, (_, index) => ` s${index + 1}`).join('')}.`
}

/** The model's replies and the tools' results, which a reload must pass on unchanged. */
function exchangesOf({ messages }: MockRequest): string[] {
  const blocks = messages.flatMap(({ role, content }) =>
    content.filter(({ type }) => role === 'assistant' || type === 'tool_result'),
  )
  return blocks.map((block) => JSON.stringify(block))
}

function checkArrival(request: MockRequest, before: MockRequest): void {
  const reloads = handoffTimes.length
  const sent = textOf(request)
  const parts = ['<forge-handoff>', summaryAfter(reloads), `NOTE ${reloads}.`, 'THE RED LINE', 'THE FIRST PROMPT']
  for (const part of parts) if (sent.split(part).length !== 2) losses.push(`reload ${reloads}: not one "${part}"`)
  const kept = exchangesOf(request)
  const isSuffix = kept.length >= LEAST_KEPT && kept.join() === exchangesOf(before).slice(-kept.length).join()
  if (!isSuffix) losses.push(`reload ${reloads}: the latest turns differ`)
}

let lastFork: MockRequest | undefined
const agent: MockReply = (request) => {
  const news = newsOf(request)
  if (news.includes('[Forge handoff request]')) {
    lastFork = request
    const reloads = handoffTimes.push(performance.now())
    // From what its context holds, so that a summary that was lost once stays lost.
    const previous = /SUMMARY:[ s\d]*/.exec(textOf(request))?.[0] ?? 'SUMMARY:'
    return [text(handoffText(`NOTE ${reloads}.`, `${previous} s${reloads}.`))]
  }
  if (news.includes('[Forge gate]')) return { content: [text(`Stopping before step ${step}.`)], context: 331_000 }
  if (news.includes('Carry on') && lastFork) {
    resumeTimes.push(performance.now())
    checkArrival(request, lastFork)
    if (handoffTimes.length === wanted) return { content: [text('The work is done.')], context: 60_000 }
  }
  const isLast = ++step % STEPS === 0
  // A real tool takes long enough for its call to be in the file by the time the hook reads that.
  const command = `${isLast ? 'sleep 0.3; ' : ''}echo step ${step} ${words(3000)}`
  return { content: [{ type: 'tool_use', name: 'Bash', input: { command } }], context: isLast ? 330_000 : 20_000 }
}

const mock = await startMock([], agent)
const env = claudeEnvironment(scratch, mock.url)
scratch.write('.forge/red-lines.md', 'THE RED LINE')
scratch.write(join(scratch.forgeHome, 'config.toml'), '[autopilot]\nmin_interval_seconds = 0\n')
for (const args of [
  ['install', 'claude'],
  ['autopilot', 'on'],
])
  await scratch.run([process.execPath, Scratch.cli, ...args], { env })

const terminal = new Terminal(scratch, ['claude', '--permission-mode', 'manual', '--allowedTools', 'Bash'], env)
const switchTimes: number[] = []
const megabytes: number[] = []
try {
  await terminal.shows(/autopilot$/m)
  const pid = terminal.processId()
  const openSession = (): string | undefined =>
    /"sessionId":"(.*?)"/.exec(readFileSync(join(scratch.claudeHome, 'sessions', `${pid}.json`), 'utf8'))?.[1]
  let session = openSession()
  await terminal.submit('THE FIRST PROMPT')
  while (switchTimes.length < wanted) {
    const left = session
    session = await until(
      () => [openSession()].find((id) => id !== left),
      () => terminal.screen(),
    )
    switchTimes.push(performance.now())
    megabytes.push((Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) * 1024) / 1e6)
  }
  await terminal.shows(/The work is done/)
} finally {
  terminal.close()
  mock.close()
}

const sinceHandoff = (times: number[]): number[] =>
  times.map((time, index) => time - (handoffTimes[index] ?? Number.NaN))
const spread = (times: number[]): string =>
  [median(times), quantile(times, 1)].map((ms) => `${ms.toFixed(0)} ms`).join(' / ')
const { reloads } = (await scratch.forge('history', '--json')).json
const compactions = mock.requests.filter(({ kind }) => kind === 'compact').length
const fifths = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => megabytes[Math.round((wanted - 1) * share)]?.toFixed(0))
console.log(
  markdownTable(
    ['Measure', 'Result'],
    [
      ['Reloads', `${reloads.length}`],
      ['Losses', `${losses.length}`],
      ['Compactions', `${compactions}`],
      ['From handoff to switch, median / longest', spread(sinceHandoff(switchTimes))],
      ['From handoff to the next request', spread(sinceHandoff(resumeTimes))],
      ["The client's memory, from the first switch to the last", `${fifths.join(', ')} MB`],
    ],
  ),
)
console.log(['', ...losses].join('\n'))
target(
  `${wanted} reloads, with no loss and no compaction`,
  reloads.length === wanted && losses.length + compactions === 0,
)
target('the median from handoff to switch is under 1.5 s', median(sinceHandoff(switchTimes)) < 1500)
