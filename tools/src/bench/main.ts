// Times the built commands beside bare Node, and says which targets they meet.
import { existsSync, readdirSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { reload, syncArchive } from '@forge/core'
import { FLAT_FORMATS, Scratch, session, turns, until } from '@forge/testkit'
import { markdownTable, median, target } from '../statistics.ts'
import { writeBareSession, writeOrdinarySession } from './ordinary-session.ts'
import { type Runner, race, type Timing } from './race.ts'

const SESSION_COUNT = 5000
const BARE_SESSION_MB = 200
/** Nearly the most that a reload copies by itself. */
const UNARCHIVED_MB = 30
const EVENTS = ['Stop', 'PostToolUse', 'UserPromptSubmit', 'SessionStart']

// Streams the file, since one of 2,000 MB does not fit in a string, and keeps no row: the kindest whole-file reader.
const PARSE_ALL = `require('readline').createInterface(require('fs').createReadStream(process.argv[1])).on('line', JSON.parse)`

const { values } = parseArgs({
  options: {
    sizes: { type: 'string', default: '2,20,200,2000' },
    rounds: { type: 'string', default: '41' },
    runtime: { type: 'string', default: 'claude' },
  },
})
if (!['claude', 'codebuddy', 'codex'].includes(values.runtime))
  throw new Error('--runtime is claude, codebuddy or codex.')
const sizes = values.sizes.split(',').map(Number)
const scratch = new Scratch()
const crowded = new Scratch()
scratch.write(`${scratch.forgeHome}/config.toml`, '[gate]\nthreshold = 0.8\n')

/** A hook that has nothing to do: the sessions end below the gate point. */
function idleHook(event: string, size: number, path: string): Runner {
  const payload = { hook_event_name: event, session_id: `idle-${size}`, transcript_path: path, cwd: scratch.cwd }
  return {
    name: `${event} ${size}`,
    args: [Scratch.hook, values.runtime],
    input: JSON.stringify({ ...payload, source: 'startup' }),
  }
}

function runnersAt(size: number): Runner[] {
  const path = writeOrdinarySession(scratch, values.runtime, size * 1e6)
  return [
    { name: `reload ${size}`, args: [Scratch.cli, 'reload', path, '--retain', '100000', '--no-handoff', '--force'] },
    ...EVENTS.map((event) => idleHook(event, size, path)),
    {
      name: `statusline ${size}`,
      args: [Scratch.cli, 'statusline'],
      input: JSON.stringify({ session_id: 'idle', transcript_path: path }),
    },
    { name: `parse ${size}`, args: ['-e', PARSE_ALL, path], rounds: size > 100 ? 3 : undefined },
  ]
}

const BARE: Runner = { name: 'bare', args: ['-e', '0'] }
const bareSession = values.runtime === 'claude' ? writeBareSession(scratch, BARE_SESSION_MB * 1e6) : undefined
const onBareSession = bareSession
  ? EVENTS.map((event) => ({ ...idleHook(event, 0, bareSession), name: `${event} bare` }))
  : []
const runners = [BARE, ...sizes.flatMap(runnersAt), ...onBareSession]
// The hook archives a living session as it grows, so a reload usually finds little to copy.
for (const { name, args } of runners)
  if (name.startsWith('reload')) await reload({ ...scratch.at, session: args[2], noHandoff: true })
await syncArchive(scratch.at)
const timingOf = race(scratch, runners, Number(values.rounds))
for (let count = 0; count < SESSION_COUNT; count++) {
  const log = FLAT_FORMATS.find(([name]) => name === values.runtime)?.[1]()
  if (log) log.turns(2, 10).place(crowded)
  else crowded.place(session(turns(2, 10)))
}
const latest = race(crowded, [{ name: 'latest', args: [Scratch.cli, 'status'] }], Number(values.rounds))('latest')

const firstReloads: number[] = []
for (let round = 0; round < 5; round++) {
  const fresh = new Scratch()
  const args = [Scratch.cli, 'reload', writeOrdinarySession(fresh, values.runtime, UNARCHIVED_MB * 1e6), '--no-handoff']
  firstReloads.push(race(fresh, [{ name: 'first', args }], 1)('first').ms)
  await until(() => readdirSync(`${fresh.forgeHome}/cache/to-index`).length === 0)
}

const bare = timingOf('bare')
const reloads = sizes.map((size) => timingOf(`reload ${size}`))
const cell = ({ ms, megabytes }: Timing): string =>
  `${ms.toFixed(0)} ms, ${(ms / bare.ms).toFixed(2)}×, ${megabytes.toFixed(0)} MB`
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
console.log(
  markdownTable(
    ['Session', ...EVENTS.map((event) => `Idle ${event} hook`), 'forge statusline'],
    sizes.map((size) => [`${size} MB`, ...[...EVENTS, 'statusline'].map((name) => cell(timingOf(`${name} ${size}`)))]),
  ),
)
console.log(`\nA reload that has ${UNARCHIVED_MB} MB to archive: ${(median(firstReloads) / bare.ms).toFixed(2)}×`)
for (const { name } of onBareSession)
  console.log(`${name}, ${BARE_SESSION_MB} MB of prompts and replies alone: ${cell(timingOf(name))}`)
const hooks = [
  ...sizes.flatMap((size) => EVENTS.map((event) => `${event} ${size}`)),
  ...onBareSession.map(({ name }) => name),
].map(timingOf)
target(
  'an idle hook takes at most 1.5× bare Node',
  hooks.every(({ ms }) => ms <= 1.5 * bare.ms),
)
target(
  'and is idle, not failing',
  !existsSync(`${scratch.forgeHome}/hook.log`) && !existsSync(`${scratch.forgeHome}/gate`),
)
target(
  'so does the status line',
  sizes.every((size) => timingOf(`statusline ${size}`).ms <= 1.5 * bare.ms),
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
