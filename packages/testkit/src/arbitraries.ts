import fc from 'fast-check'
import {
  attachment,
  bookkeeping,
  call,
  compaction,
  type Piece,
  prompt,
  rawLine,
  reply,
  rewound,
  session,
  set,
  sidechain,
  silent,
  slowStep,
  step,
  text,
  thinking,
} from './builders.ts'
import type { Log } from './logs.ts'
import type { Transcript } from './transcript.ts'

const UNITS = [
  'word ',
  'camelCase',
  '  ',
  '\n',
  '{"a":1}',
  '上下文',
  'です',
  '😀',
  '👨‍👩‍👧',
  'e\u0301',
  '\u2028',
  '<forge-note>',
]

/** English, code, CJK and emoji, from a few characters to a few thousand. */
export const arbitraryText: fc.Arbitrary<string> = fc
  .array(fc.tuple(fc.constantFrom(...UNITS), fc.integer({ min: 1, max: 120 })), { minLength: 1, maxLength: 4 })
  .map((runs) => `say ${runs.map(([unit, times]) => unit.repeat(times)).join('')}`)

const thoughts = fc.boolean().map((thinks) => (thinks ? [thinking('hm', 's'.repeat(400))] : []))

const toolStep = fc
  .tuple(fc.constantFrom(step, slowStep), thoughts, fc.array(arbitraryText, { minLength: 1, maxLength: 3 }))
  .map(([build, thought, outputs]) => build(...thought, ...outputs.map((output) => call('run', output))))

function grows(by: number): Piece {
  return (transcript) => set({ context: Math.max(1000, transcript.context + by) })(transcript)
}

/** What can stand between two steps. */
const interlude: fc.Arbitrary<Piece> = fc.oneof(
  { weight: 4, arbitrary: fc.integer({ min: -200, max: 1500 }).map(grows) },
  {
    weight: 6,
    arbitrary: fc.constantFrom(
      attachment({ type: 'queued_command', prompt: 'also this' }),
      attachment({ type: 'from_the_future', detail: [1] }),
      attachment({ type: 'prompt_snapshot', systemPrompt: ['frozen'] }, false),
      silent({ type: 'progress', data: {} }),
      silent({ type: 'system', subtype: 'turn_duration' }),
      bookkeeping({ type: 'unheard-of', message: 'no message' }),
      prompt('<task-notification>done</task-notification>'),
      sidechain(prompt('side'), reply('side')),
      compaction('What went before.'),
      rawLine(''),
      rawLine('{"type":"assistant","mess'),
    ),
  },
)

/** What can stand between two turns. */
const pause: fc.Arbitrary<Piece[]> = fc.constantFrom(
  [],
  [],
  [rewound(prompt('never mind'), step(call('undone')), reply('rewound'))],
  [prompt('<command-name>/cost</command-name>'), prompt('<local-command-stdout>$1</local-command-stdout>')],
  [compaction('What went before.')],
  [set({ tip: 'a-parent-that-was-never-written' })],
)

const turn = fc
  .tuple(arbitraryText, fc.array(fc.tuple(toolStep, interlude), { maxLength: 5 }), thoughts, arbitraryText)
  .map(([typed, steps, thought, answer]) => [prompt(typed), ...steps.flat(), step(...thought, text(answer))])

/** Sessions with parallel calls, rewinds, sidechains, compactions, unknown rows and damage. */
export const arbitrarySession: fc.Arbitrary<Transcript> = fc
  .tuple(
    fc.constantFrom('claude-opus-4-6', 'claude-opus-5-6', 'claude-sonnet-4-5-20250929'),
    turn,
    fc.array(fc.tuple(pause, turn), { maxLength: 5 }),
  )
  .map(([model, first, later]) => session(set({ model }), first, ...later.flat()))

type Act = (log: Log) => unknown

const flatInterlude: fc.Arbitrary<Act> = fc.oneof(
  fc.integer({ min: -200, max: 1500 }).map(
    (by): Act =>
      (log) =>
        Object.assign(log, { context: Math.max(1000, log.context + by) }),
  ),
  fc.constantFrom<Act>(
    (log) => log.aside('<task-notification>done</task-notification>'),
    (log) => log.compaction('What went before.'),
    (log) => log.raw(''),
    (log) => log.raw('{"type":"message","cont'),
    (log) => log.raw('{"type":"unheard-of","payload":{}}'),
  ),
)

const flatStep = fc.record({
  thinking: fc.option(fc.constant('s'.repeat(1200)), { nil: undefined }),
  text: fc.option(arbitraryText, { nil: undefined }),
  outputs: fc.array(arbitraryText, { minLength: 1, maxLength: 3 }),
})

const flatTurn: fc.Arbitrary<Act> = fc
  .tuple(arbitraryText, fc.array(fc.tuple(flatStep, flatInterlude), { maxLength: 5 }), arbitraryText, fc.nat(3))
  .map(([typed, steps, text, ending]) => (log) => {
    log.prompt(`typed ${typed}`)
    for (const [parts, interlude] of steps) interlude(log.step(parts))
    log.step({ text })
    if (ending === 1) log.compaction('What went before.')
    if (ending === 2) log.rewound().prompt('typed again').step({ text: 'fine' })
  })

/** The same kind of session in CodeBuddy's format or Codex's. */
export function arbitraryLog(start: () => Log): fc.Arbitrary<Log> {
  return fc.array(flatTurn, { minLength: 1, maxLength: 6 }).map((turns) => {
    const log = start()
    for (const take of turns) take(log)
    return log
  })
}
