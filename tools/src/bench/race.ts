import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import type { Scratch } from '@forge/testkit'
import { median } from '../statistics.ts'

const GNU_TIME = '/usr/bin/time'

export interface Runner {
  name: string
  /** Arguments to `node`. */
  args: string[]
  input?: string
  /** Where it runs, if not where the others do. */
  scratch?: Scratch
  /** Fewer, for one that takes many seconds. */
  rounds?: number
}

export interface Timing {
  ms: number
  /** Peak resident memory. Not a number where GNU time is missing. */
  megabytes: number
}

function runOnce(scratch: Scratch, runner: Runner): Timing {
  const timed = process.platform === 'linux' && existsSync(GNU_TIME) ? [GNU_TIME, '-f', '\n%M'] : []
  const [program = '', ...args] = [...timed, process.execPath, ...runner.args]
  const start = performance.now()
  const { status, stderr } = spawnSync(program, args, {
    ...(runner.scratch ?? scratch).at,
    input: runner.input,
    encoding: 'utf8',
    stdio: ['pipe', 'ignore', 'pipe'],
  })
  const ms = performance.now() - start
  if (status !== 0) throw new Error(`${runner.name} failed: ${stderr}`)
  return { ms, megabytes: timed.length > 0 ? (Number(stderr.trim().split('\n').at(-1)) * 1024) / 1e6 : Number.NaN }
}

/** Runs each in turn, round after round, so that a busy moment slows them all alike. Gives the medians. */
export function race(scratch: Scratch, runners: Runner[], rounds: number): (name: string) => Timing {
  const timings = new Map<string, Timing[]>(runners.map(({ name }) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (const runner of runners) {
      if (round < (runner.rounds ?? rounds)) timings.get(runner.name)?.push(runOnce(scratch, runner))
    }
  }
  return (name) => {
    const all = timings.get(name) ?? []
    return { ms: median(all.map(({ ms }) => ms)), megabytes: median(all.map(({ megabytes }) => megabytes)) }
  }
}
