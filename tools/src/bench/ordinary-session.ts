import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs'
import {
  bookkeeping,
  call,
  type Piece,
  pointer,
  prompt,
  silent,
  step,
  Transcript,
  text,
  thinking,
} from '@forge/testkit'

const CODE = '  const total = items.reduce((sum, item) => sum + item.price * item.count, 0)\n'
const PROSE = 'The total is computed twice, and the second pass rounds each line before adding it. '

/** A turn of agent work, with thinking, file reads and bookkeeping rows. */
function turn(number: number): Piece[] {
  const steps = Array.from({ length: 6 }, (_, index) =>
    step(
      thinking('', 'c2ln'.repeat(150)),
      text(PROSE),
      call('cat src/total.ts', CODE.repeat(5 + ((number * 7 + index * 13) % 60))),
    ),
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

/** Writes a session of at least `bytes`, a turn at a time. */
export function writeOrdinarySession(path: string, bytes: number, cwd: string): void {
  const transcript = Object.assign(new Transcript(), { cwd, model: 'claude-opus-5-6' })
  const descriptor = openSync(path, 'w')
  for (let number = 1, written = 0; written < bytes; number++) {
    for (const piece of turn(number)) {
      transcript.context = Math.max(20_000, (transcript.context + 900) % 300_000)
      piece(transcript)
    }
    written += writeSync(descriptor, transcript.text)
    transcript.rows.length = 0
    transcript.branch.length = 0
  }
  // Left to the system, writing this out would slow whatever is timed next.
  fsyncSync(descriptor)
  closeSync(descriptor)
}
