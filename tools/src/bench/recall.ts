// Times `forge recall` over a lineage of 100 sessions and 1 GB, all but the last of which are only in the archive.
import { readdirSync, rmSync, statSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { reload } from '@forge/core'
import { Scratch } from '@forge/testkit'
import { markdownTable, target } from '../statistics.ts'
import { ordinaryWork } from './ordinary-session.ts'
import { type Runner, race } from './race.ts'

const TOTAL_BYTES = 1e9
const QUERIES = {
  'Two rare words': ['blue', 'HERON'],
  Chinese: ['蓝色苍鹭'],
  'Chinese that is nowhere': ['数据库迁移'],
  'A word in every reply': ['total'],
  'A word in every tool output': ['price'],
  'A key of every row': ['timestamp'],
  'A question of common words': ['why is the total computed twice before adding each line?'],
  'Two rare words, with --tools': ['blue', 'HERON', '--tools'],
  'A word in every tool output, with --tools': ['price', '--tools'],
}
const READ_ALL = `const fs = require('fs'), buffer = Buffer.alloc(1 << 20)
for (const name of fs.readdirSync(process.argv[1]).filter((name) => name.endsWith('.jsonl'))) {
  for (const file = fs.openSync(process.argv[1] + '/' + name); fs.readSync(file, buffer); );
}`

const { values } = parseArgs({
  options: {
    runtime: { type: 'string', default: 'claude' },
    rounds: { type: 'string', default: '5' },
    sessions: { type: 'string', default: '100' },
  },
})
const sessions = Number(values.sessions)
const scratch = new Scratch()
const work = ordinaryWork(scratch, values.runtime)
let { path } = work
let bytes = 0
for (let count = 1; count <= sessions; count++) {
  work.append(path, TOTAL_BYTES / sessions, count === 1 ? 'Name it Blue Heron, 就叫蓝色苍鹭吧.' : undefined)
  bytes += statSync(path).size
  if (count === sessions) break
  const { session } = await reload({ ...scratch.at, session: path, noHandoff: true, retain: '45k' })
  rmSync(path)
  path = session.path
}

const secondsOf = async (...args: string[]): Promise<string> => {
  const start = performance.now()
  await scratch.forge(...args)
  return ((performance.now() - start) / 1000).toFixed(0)
}
const building = [await secondsOf('recall', 'blue'), await secondsOf('recall', 'blue', '--tools')]
const cache = `${scratch.forgeHome}/cache`
const indexBytes = readdirSync(cache, { recursive: true }).reduce(
  (sum, name) => sum + statSync(`${cache}/${name}`).size,
  0,
)
const { lineage, hits } = (await scratch.forge('recall', 'blue', 'HERON', '--json')).json
const runners: Runner[] = [
  { name: 'read', args: ['-e', READ_ALL, `${scratch.forgeHome}/archive/${lineage}`] },
  { name: 'export', args: [Scratch.cli, 'export', '--out', 'all.md'], rounds: 1 },
  ...Object.entries(QUERIES).map(([name, words]) => ({ name, args: [Scratch.cli, 'recall', ...words] })),
]
const timingOf = race(scratch, runners, Number(values.rounds))
const names = Object.keys(QUERIES)
const read = timingOf('read').ms
console.log(`${sessions} sessions, ${(bytes / 1e9).toFixed(2)} GB. Only reading the files: ${read.toFixed(0)} ms\n`)
console.log(
  `Building the index: ${building[0]} s, and ${building[1]} s more for tools. It takes ${(indexBytes / 1e6).toFixed(0)} MB.\n`,
)
const rows = names.map((name) => [
  name,
  `${timingOf(name).ms.toFixed(0)} ms, ${(timingOf(name).ms / read).toFixed(1)}×, ${timingOf(name).megabytes.toFixed(0)} MB`,
])
console.log(`${markdownTable(['Query', 'forge recall'], rows)}\n`)
console.log(
  `forge export: ${(timingOf('export').ms / 1000).toFixed(0)} s, ${timingOf('export').megabytes.toFixed(0)} MB\n`,
)
target('the sentence of the first session is found, once', hits.length === 1 && hits[0].sessionId === lineage)
target(
  'every query takes under 0.5 s',
  names.every((name) => timingOf(name).ms < 500),
)
target(
  'and under 100 MB',
  names.every((name) => timingOf(name).megabytes < 100),
)
