import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs'
import {
  bookkeeping,
  call,
  FLAT_FORMATS,
  type Log,
  type Piece,
  pointer,
  prompt,
  type Scratch,
  silent,
  step,
  Transcript,
  text,
  thinking,
} from '@forge/testkit'

const CODE = '  const total = items.reduce((sum, item) => sum + item.price * item.count, 0)\n'
const PROSE = 'The total is computed twice, and the second pass rounds each line before adding it. '

function outputOf(turn: number, step: number): string {
  return CODE.repeat(5 + ((turn * 7 + step * 13) % 60))
}

/** A turn of agent work, with thinking, file reads and bookkeeping rows. */
function turn(number: number): Piece[] {
  const steps = Array.from({ length: 6 }, (_, index) =>
    step(thinking('', 'c2ln'.repeat(150)), text(PROSE), call('cat src/total.ts', outputOf(number, index))),
  )
  return [
    prompt(`Task ${number}: ${PROSE.repeat(2)}`),
    ...steps,
    step(text(PROSE.repeat(8))),
    silent({ type: 'system', subtype: 'turn_duration' }),
    pointer(),
    bookkeeping({ type: 'ai-title', aiTitle: 'Totals' }),
    bookkeeping({ type: 'permission-mode', permissionMode: 'acceptEdits' }),
  ]
}

/** Gives the text of one turn after another. */
type Writer = (number: number) => string

function claudeWriter(transcript: Transcript): Writer {
  transcript.model = 'claude-opus-5-6'
  return (number) => {
    transcript.rows.length = 0
    transcript.branch.length = 0
    for (const piece of turn(number)) {
      transcript.context = Math.max(20_000, (transcript.context + 900) % 300_000)
      piece(transcript)
    }
    return transcript.text
  }
}

/** The same turn, and a context that stays below every runtime's gate point. */
function flatWriter(log: Log): Writer {
  return (number) => {
    log.prompt(`Task ${number}: ${PROSE.repeat(2)}`)
    for (let index = 0; index < 6; index++) {
      log.context = Math.max(20_000, (log.context + 900) % 90_000)
      log.step({ thinking: 'c2ln'.repeat(250), text: PROSE, outputs: [outputOf(number, index)] })
    }
    const { text } = log.step({ text: PROSE.repeat(8) })
    log.rows.length = 0
    log.branch.length = 0
    return text
  }
}

export interface Work {
  /** An empty session to begin in. */
  path: string
  /** Adds at least `bytes` to a session, a turn at a time. The first prompt begins with `words`. */
  append(path: string, bytes: number, words?: string): void
}

export function ordinaryWork(scratch: Scratch, runtime: string, transcript: Transcript = new Transcript()): Work {
  const log = FLAT_FORMATS.find(([name]) => name === runtime)?.[1]()
  const write = log ? flatWriter(log) : claudeWriter(transcript)
  let number = 0
  return {
    path: (log ? log.place(scratch, '') : scratch.place('')).path,
    append(path, bytes, words): void {
      const descriptor = openSync(path, 'a')
      for (let written = 0; written < bytes; ) {
        const text = write(++number).replaceAll('"/project"', JSON.stringify(scratch.cwd))
        written += writeSync(descriptor, words && written === 0 ? text.replaceAll('Task ', `${words} Task `) : text)
      }
      // Left to the system, writing this out would slow whatever is timed next.
      fsyncSync(descriptor)
      closeSync(descriptor)
    },
  }
}

export function writeOrdinarySession(scratch: Scratch, runtime: string, bytes: number): string {
  const { path, append } = ordinaryWork(scratch, runtime)
  append(path, bytes)
  return path
}

/** Prompts and replies and no other row, so that every search for one goes as far as it may. */
export function writeBareSession(scratch: Scratch, bytes: number): string {
  const { path } = scratch.place('')
  const transcript = new Transcript()
  const descriptor = openSync(path, 'a')
  for (let written = 0; written < bytes; transcript.rows.length = transcript.branch.length = 0) {
    for (const piece of [prompt(PROSE), step(text(PROSE.repeat(8)))]) piece(transcript)
    written += writeSync(descriptor, transcript.text)
  }
  fsyncSync(descriptor)
  closeSync(descriptor)
  return path
}
