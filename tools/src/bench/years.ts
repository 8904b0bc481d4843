// Times the commands on a lineage of 100 reloads and on one of 10,000, which the library makes in this process.
import { rmSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { reload } from '@forge/core'
import { handoffText, Scratch, session, turns, words } from '@forge/testkit'
import { markdownTable, median, target } from '../statistics.ts'
import { type Runner, race, type Timing } from './race.ts'

const FEW = 100
/** The runtime has deleted all sessions but these many. */
const LIVING = 100
const LATEST = [
  ['status'],
  ['history'],
  ['handoff'],
  ['sessions'],
  ['continue', '--dry-run'],
  ['reload', '--no-handoff'],
]
const WHOLE = [
  ['history', '--json'],
  ['handoff', 'list'],
  ['archive'],
  ['archive', 'verify'],
  ['timeline', '--out', 'page.html'],
]

const { values } = parseArgs({
  options: { reloads: { type: 'string', default: '10000' }, rounds: { type: 'string', default: '21' } },
})
const many = Number(values.reloads)
setFlagsFromString('--expose-gc')
const collectGarbage: () => void = runInNewContext('gc')

interface Lineage {
  scratch: Scratch
  /** The heap in megabytes after each hundredth reload. */
  heaps: number[]
  /** The median of the last fifty reloads. */
  reloadMs: number
}

async function lineageOf(count: number): Promise<Lineage> {
  const scratch = new Scratch()
  const paths = [scratch.place(session(turns(2, 100))).path]
  const [heaps, times]: [number[], number[]] = [[], []]
  for (let number = 1; number <= count; number++) {
    const inject = scratch.write('note.md', handoffText(`Note ${number}`, `- Day ${number}.\n${words(500)}`))
    const start = performance.now()
    const { session: next } = await reload({ ...scratch.at, session: paths.at(-1), inject, retain: 200 })
    times.push(performance.now() - start)
    scratch.append(next.path, turns(2, 100))
    if (paths.push(next.path) > LIVING) rmSync(paths.shift() as string)
    if (number % FEW > 0) continue
    collectGarbage()
    heaps.push(process.memoryUsage().heapUsed / 1e6)
  }
  return { scratch, heaps, reloadMs: median(times.slice(-50)) }
}

const [small, large] = [await lineageOf(FEW), await lineageOf(many)] as const
const runnersIn = ({ scratch }: Lineage, size: string): Runner[] =>
  [...LATEST, ...WHOLE].map((args) => ({
    name: `${args.join(' ')} ${size}`,
    args: [Scratch.cli, ...args],
    scratch,
    rounds: WHOLE.includes(args) ? 3 : undefined,
  }))
const timingOf = race(
  small.scratch,
  [...runnersIn(small, 'small'), ...runnersIn(large, 'large')],
  Number(values.rounds),
)
const growthOf = (args: string[]): number =>
  timingOf(`${args.join(' ')} large`).ms / timingOf(`${args.join(' ')} small`).ms
const cell = ({ ms, megabytes }: Timing): string => `${ms.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`
const rows = [...LATEST, ...WHOLE].map((args) => {
  const name = args.join(' ')
  return [
    `forge ${name}`,
    cell(timingOf(`${name} small`)),
    cell(timingOf(`${name} large`)),
    `${growthOf(args).toFixed(2)}×`,
  ]
})
const [firstHeap = 0, lastHeap = 0] = [large.heaps[0], large.heaps.at(-1)]

console.log(markdownTable(['Command', `${FEW} reloads`, `${many} reloads`, 'Growth'], rows))
console.log(`\nA reload by the library: ${small.reloadMs.toFixed(0)} ms, and ${large.reloadMs.toFixed(0)} ms.`)
console.log(`Its heap: ${firstHeap.toFixed(1)} MB after ${FEW} reloads, and ${lastHeap.toFixed(1)} MB after ${many}.\n`)
target(
  'what shows the latest, and a reload, grows by at most 1.5×',
  LATEST.every((args) => growthOf(args) <= 1.5),
)
target('a reload by the library too', large.reloadMs <= 1.5 * small.reloadMs)
target(
  'the whole history costs no more than in proportion',
  WHOLE.every((args) => growthOf(args) <= many / FEW),
)
target("the library's heap grows by at most 10 MB", lastHeap - firstHeap <= 10)
