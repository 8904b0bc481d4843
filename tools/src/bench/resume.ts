// Times the real Claude Code on resuming a session that has been reloaded in place until its file has a given size.

import { execFileSync } from 'node:child_process'
import { appendFileSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import {
  claudeEnvironment,
  clientProblem,
  type Piece,
  prompt,
  reloadedInPlace,
  reply,
  Scratch,
  set,
  startMock,
  Terminal,
  Transcript,
} from '@forge/testkit'
import { markdownTable, median } from '../statistics.ts'
import { ordinaryWork } from './ordinary-session.ts'

/** About what a context holds when it is reloaded. */
const CONTEXT_BYTES = 3e6

const { values } = parseArgs({
  options: {
    sizes: { type: 'string', default: '3,50,100,200,400,800,1600' },
    rounds: { type: 'string', default: '3' },
  },
})
const problem = clientProblem()
if (problem) throw new Error(`Cannot measure: ${problem}.`)

const scratch = new Scratch()
const transcript = new Transcript()
const work = ordinaryWork(scratch, 'claude', transcript)
const id = /([\w-]+)\.jsonl$/.exec(work.path)?.[1] ?? ''
const mock = await startMock()
const env = claudeEnvironment(scratch, mock.url)

function add(...pieces: Piece[]): void {
  transcript.rows.length = 0
  for (const piece of pieces) piece(transcript)
  appendFileSync(work.path, transcript.text.replaceAll('"/project"', JSON.stringify(scratch.cwd)))
}

function growTo(bytes: number): void {
  do {
    add(reloadedInPlace([{ text: '<forge-handoff>\nThe packet.\n</forge-handoff>' }]))
    work.append(work.path, CONTEXT_BYTES)
  } while (statSync(work.path).size < bytes)
  add(set({ context: 100_000 }), prompt('Where are we?'), reply('THE LAST REPLY'))
}

/** From the start of the process until the conversation shows, and the memory that it then holds. */
async function resume(): Promise<{ ms: number; megabytes: number }> {
  const start = performance.now()
  const terminal = new Terminal(scratch, ['claude', '--resume', id], env)
  try {
    await terminal.shows(/THE LAST REPLY.*❯\u00a0/s)
    const ms = performance.now() - start
    return { ms, megabytes: (Number(execFileSync('ps', ['-o', 'rss=', '-p', `${terminal.processId()}`])) * 1024) / 1e6 }
  } finally {
    await terminal.close()
  }
}

const rows: string[][] = []
let smallest: number | undefined
for (const size of values.sizes.split(',').map(Number)) {
  growTo(size * 1e6)
  const runs = []
  for (let round = 0; round < Number(values.rounds); round++) runs.push(await resume())
  const ms = median(runs.map((run) => run.ms))
  smallest ??= ms
  rows.push([
    `${size} MB`,
    `${(ms / 1000).toFixed(1)} s, ${(ms / smallest).toFixed(1)}×`,
    `${median(runs.map((run) => run.megabytes)).toFixed(0)} MB`,
  ])
}
mock.close()
console.log(markdownTable(['Session', 'Until it shows', "The client's memory"], rows))
