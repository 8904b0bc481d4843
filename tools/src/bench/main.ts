// Times the built commands beside bare Node, and says which targets they meet.
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { Scratch, session, turns } from '@forge/testkit'
import { markdownTable, target } from '../statistics.ts'
import { writeOrdinarySession } from './ordinary-session.ts'
import { type Runner, race, type Timing } from './race.ts'

const SESSION_COUNT = 5000

// Streams the file, since one of 2,000 MB does not fit in a string, and keeps no row: the kindest whole-file reader.
const PARSE_ALL = `require('readline').createInterface(require('fs').createReadStream(process.argv[1])).on('line', JSON.parse)`

const { values } = parseArgs({
  options: { sizes: { type: 'string', default: '2,20,200,2000' }, rounds: { type: 'string', default: '41' } },
})
const sizes = values.sizes.split(',').map(Number)
const scratch = new Scratch()
const crowded = new Scratch()

function runnersAt(size: number): Runner[] {
  const { path } = scratch.place('')
  writeOrdinarySession(path, size * 1e6, scratch.cwd)
  return [
    { name: `reload ${size}`, args: [Scratch.cli, 'reload', path, '--retain', '100000', '--no-handoff', '--force'] },
    { name: `parse ${size}`, args: ['-e', PARSE_ALL, path], rounds: size > 100 ? 3 : undefined },
  ]
}

const BARE: Runner = { name: 'bare', args: ['-e', '0'] }
const timingOf = race(scratch, [BARE, ...sizes.flatMap(runnersAt)], Number(values.rounds))
for (let count = 0; count < SESSION_COUNT; count++) crowded.place(session(turns(2, 10)))
const latest = race(crowded, [{ name: 'latest', args: [Scratch.cli, 'status'] }], Number(values.rounds))('latest')

const bare = timingOf('bare')
const reloads = sizes.map((size) => timingOf(`reload ${size}`))
const cell = ({ ms, megabytes }: Timing): string =>
  `${ms.toFixed(0)} ms, ${(ms / bare.ms).toFixed(1)}×, ${megabytes.toFixed(0)} MB`
const growth = (reloads.at(-1)?.ms ?? Number.NaN) / (reloads[0]?.ms ?? Number.NaN)

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}. node -e 0: ${cell(bare)}\n`)
console.log(
  markdownTable(
    ['Session', 'forge reload', 'Parse the whole file'],
    sizes.map((size) => [`${size} MB`, cell(timingOf(`reload ${size}`)), cell(timingOf(`parse ${size}`))]),
  ),
)
console.log(
  `\nLargest over smallest: ${growth.toFixed(2)}×. forge status among ${SESSION_COUNT} sessions: ${cell(latest)}\n`,
)
target(
  'a reload takes at most 4× bare Node',
  reloads.every(({ ms }) => ms <= 4 * bare.ms),
)
target(
  'a reload needs at most 100 MB',
  reloads.every(({ megabytes }) => megabytes <= 100),
)
target('the largest session takes at most 1.2× the smallest', growth <= 1.2)
target(`finding the latest of ${SESSION_COUNT} sessions takes under 0.5 s`, latest.ms < 500)
