import { fuzzing } from '@forge/testkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { autopilotStatus, restoreState } from '../src/index.ts'
import { GATE, World } from './world.ts'

const outcome = fc.constantFrom('good', 'good', 'bad', 'error')
const anyActor = fc.nat(3)
const act = (name, values, run) =>
  fc
    .tuple(...values)
    .map((args) => Object.assign((world) => run(world, ...args), { toString: () => `${name}(${args})` }))

const ACTS = fc.oneof(
  {
    weight: 3,
    arbitrary: act('grow', [fc.constantFrom(12_000, GATE)], (world, tokens) =>
      Object.assign(world, { contextTokens: world.contextTokens + tokens, hasHandoff: false }),
    ),
  },
  { weight: 2, arbitrary: act('tool', [], (world) => world.useTool()) },
  {
    weight: 3,
    arbitrary: act('endTurn', [fc.nat(1), fc.boolean(), outcome], (world, index, byPerson, outcome) =>
      world.endTurn(index, { byPerson, outcome }),
    ),
  },
  {
    weight: 10,
    arbitrary: act('obey', [fc.constantFrom(0, 0, 0, 1, 1, 2, 3), outcome], (world, index, outcome) =>
      world.obey(index, outcome),
    ),
  },
  act('held', [], (world) => world.send(0, { kind: 'held' })),
  act('look', [], (world) => world.send(0, { kind: 'look' })),
  act('command', [fc.constantFrom('reload', 'handoff')], (world, goal) =>
    world.send(0, { kind: 'command', goal, isBusy: world.actors[0].orders.length > 0 }),
  ),
  act(
    'bot',
    [fc.constantFrom(2, 3)],
    (world, index) => world.actors[index].orders.length === 0 && world.send(index, { kind: 'bot-due' }),
  ),
  act('compact', [fc.constantFrom('auto', 'manual'), outcome], (world, trigger, outcome) =>
    world.compact(trigger, outcome),
  ),
  act('requestHandoff', [], (world) => world.dispatch({ kind: 'handoff-requested' })),
  act('apiError', [], (world) => world.dispatch({ kind: 'api-error' })),
  act('kill', [anyActor], (world, index) => world.kill(index)),
  act('killMidway', [fc.nat(2)], (world, steps) => (world.killAfter = steps)),
  act('fullDisk', [], (world) => (world.jobsFail = true)),
  act('wait', [fc.constantFrom(1000, 3_600_000)], (world, ms) => (world.now += ms)),
  act('turnOnAgain', [], (world) => (world.autopilotOnAt = new Date(++world.now).toISOString())),
)
const SETUPS = fc.record({ isInPlace: fc.boolean(), compactsByItself: fc.boolean(), isLarge: fc.boolean() })

/** The world itself checks, at every event, that one actor acts at a time and that nothing goes round in a loop. */
function inAnyOrder(afterEach, atLast = () => {}) {
  fc.assert(
    fc.property(SETUPS, fc.array(ACTS, { maxLength: 60, size: 'max' }), outcome, (setup, acts, outcome) => {
      const world = new World(setup)
      for (const run of acts) {
        run(world)
        afterEach(world)
      }
      Object.assign(world, { killAfter: undefined, jobsFail: false })
      atLast(world, outcome === 'error' ? 'bad' : outcome)
    }),
    fuzzing(500),
  )
}

test('a session has at most one successor', () =>
  inAnyOrder((world) => expect(world.successors.length).toBeLessThanOrEqual(1)))

test('no work is left stopped, no owner is left behind, and every swap is journalled once', () =>
  inAnyOrder(
    (world) => expect(world.journal).toBeLessThanOrEqual(world.swaps),
    (world, outcome) => {
      world.rest(outcome)
      // What a killed actor had begun is taken up when the next hears that the turn has ended.
      world.endTurn(0, { byPerson: false, outcome })
      world.rest(outcome)
      expect([world.isStopped, world.state.interruption, world.state.phase.owner]).toEqual([
        false,
        undefined,
        undefined,
      ])
      expect(world.journal).toBe(world.swaps)
    },
  ))

test('an autopilot that fails every time stops within three turns, and then spends nothing', () =>
  inAnyOrder(
    () => {},
    (world) => {
      world.rest('bad')
      world.contextTokens = GATE
      for (const _ of [1, 2, 3]) {
        world.endTurn(0, { byPerson: true, outcome: 'bad' })
        world.rest('bad')
      }
      expect(autopilotStatus(world.state, world.autopilotOnAt)).toBe('stopped')
      world.endTurn(0, { byPerson: true, outcome: 'bad' })
      const { modelCalls } = world
      world.endTurn(0, { byPerson: true, outcome: 'bad' })
      world.rest('bad')
      expect(world.modelCalls).toBe(modelCalls)
    },
  ))

test.each([
  [true, false],
  [false, true],
])(
  'in place, a long turn is told to stop only if the client does not compact by itself: %s',
  (compactsByItself, isTold) => {
    const world = Object.assign(new World({ isInPlace: true, compactsByItself, isLarge: false }), {
      contextTokens: GATE,
    })
    world.useTool()
    expect(world.isToldToStop).toBe(isTold)
    world.endTurn(0, { byPerson: true, outcome: 'good' })
    world.rest('good')
    expect([world.journal, world.modelCalls, world.isStopped]).toEqual([1, 1, false])
  },
)

/** A world whose agent Forge has stopped, once the mod has carried out its orders up to one of this kind. */
function stoppedUpTo(kind, isInPlace) {
  const world = new World({ isInPlace, compactsByItself: false, isLarge: false })
  world.contextTokens = GATE
  world.useTool()
  world.endTurn(0, { byPerson: false, outcome: 'good' })
  for (let orders = 0; orders < 8 && world.actors[0].orders[0]?.kind !== kind; orders++) world.obey(0, 'good')
  expect(world.actors[0].orders).toMatchObject([{ kind }])
  return world
}

test.each([
  ['is killed before it has sent the message', (world) => world.kill(0), ['wait']],
  ['is killed after it has reported that', (world) => [world.obey(0, 'good'), world.kill(0)], []],
  ['sends it and never reports that', (world) => world.actors[0].orders.shift(), []],
])('an agent is told to carry on once, if the actor %s', (_, happen, orders) => {
  const world = stoppedUpTo('carry-on', false)
  happen(world)
  world.endTurn(0, { byPerson: false, outcome: 'good' })
  expect(world.actors[0].orders.map(({ kind }) => kind)).toEqual(orders)
})

test('a successor knows of work that was stopped while its switch was pending', () => {
  const world = new World({ isInPlace: false, compactsByItself: false, isLarge: false })
  Object.assign(world, { contextTokens: GATE, hasHandoff: true })
  world.endTurn(0, { byPerson: true, outcome: 'good' })
  world.obey(0, 'good')
  world.send(0, { kind: 'held' })
  world.endTurn(0, { byPerson: false, outcome: 'good' })
  expect([world.state.phase.name, world.successorState.interruption?.stage]).toEqual(['switching', 'stopped'])
})

test('an actor that records the swap of an owner gone quiet has the session, and sets the work going', () => {
  const world = stoppedUpTo('swap', true)
  world.now += 3_600_000
  world.send(1, { kind: 'turn-ended', isAnswered: true, byPerson: false })
  world.obey(1, 'good')
  world.obey(1, 'good')
  expect([world.journal, world.isStopped]).toEqual([1, false])
})

test("the first release's records keep their meaning", () => {
  const crossing = { requests: 1, attempt: { note: 'n' }, tokens: 5, offset: 6 }
  const stop = { at: '2026-01-02T00:00:00.000Z', reason: 'why' }
  const autopilot = { failures: 2, handoff: 'name', isHeld: true, stop }
  expect(
    restoreState({ crossing: { ...crossing, phase: 'asked' }, askedAt: 7, interruption: 'stopped', autopilot }),
  ).toMatchObject({
    phase: { ...crossing, name: 'asking', at: 7 },
    interruption: { stage: 'stopped', isForced: true },
    ...{ failures: 2, handoff: 'name', stop },
  })
  expect(restoreState({ crossing: { ...crossing, phase: 'due' }, interruption: 'noticed' }).phase.isCommitted).toBe(
    false,
  )
  expect(restoreState({ autopilot: { compacted: true } }).phase.name).toBe('compacted')
  expect(restoreState({ control: { phase: { name: 'fetching', owner: null } } }).phase).toEqual({ name: 'armed' })
})
