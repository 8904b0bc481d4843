// One session with its hook, mod, daemon and two bots, as far as the reducer can tell them from the real ones.
import { handoffText } from '@forge/testkit'
import { expect } from 'vitest'
import { INITIAL_STATE, ownerOf, reduce, restoreState } from '../src/index.ts'

export const GATE = 100_000
const LEASE_MS = 15 * 60_000
const GOOD = handoffText('NOTE', 'SUMMARY')
/** No event needs more steps than this, and no actor more orders to come to rest. */
const MOST_STEPS = 8
const MOST_ORDERS = 16
/** Only the session's owner may be given these. */
const EXCLUSIVE = ['ask', 'compact', 'swap', 'switch']

export class World {
  state = INITIAL_STATE
  now = 1_000_000
  contextTokens = 20_000
  autopilotOnAt = new Date(0).toISOString()
  hasHandoff = false
  successors = []
  successorState = INITIAL_STATE
  /** The client holds a swap that is not in the journal yet. */
  isSwapped = false
  journal = 0
  swaps = 0
  modelCalls = 0
  /** Forge has told the agent to end its turn; it has, and nobody has set it to work since. */
  isToldToStop = false
  isStopped = false
  notices = []
  /** The next dispatch is killed after this many steps, or has its jobs fail. */
  killAfter = undefined
  jobsFail = false
  private count = 0

  constructor(setup) {
    this.setup = setup
    this.actors = ['mod', 'daemon', 'bot', 'bot'].map((kind) => this.newActor(kind))
  }

  newActor(kind) {
    return { actor: { kind, processId: ++this.count, id: `${kind}-${this.count}` }, orders: [] }
  }

  kill(index) {
    this.actors[index] = this.newActor(this.actors[index].actor.kind)
  }

  isRunning(owner) {
    return this.actors.some(({ actor }) => actor.id === owner?.id)
  }

  facts(actor) {
    const canReloadInPlace = this.setup.isInPlace && (actor?.kind ?? 'mod') === 'mod'
    return {
      ...{ now: this.now, nowText: new Date(this.now).toISOString(), autopilotOnAt: this.autopilotOnAt },
      ...{ contextTokens: this.contextTokens, gateTokens: GATE, offset: 0, regrowth: 45_000, summaryBudget: 8000 },
      ...{ hasCompacted: false, isOwnerRunning: this.isRunning(ownerOf(this.state.phase)), canReloadInPlace },
      compactsByItself: this.setup.compactsByItself,
      isDueForRollover: canReloadInPlace && this.setup.isLarge,
      hasScheduledJobs: false,
    }
  }

  run(job) {
    if (job.kind === 'repeat') return job.event
    if (job.kind === 'withdraw') {
      this.successors = this.successors.filter((id) => id !== job.successor)
      this.successorState = INITIAL_STATE
      return undefined
    }
    if (job.kind === 'seed-successor') {
      this.successorState = job.state
      return undefined
    }
    if (this.jobsFail && job.kind !== 'record-swap') return { kind: 'job-failed', cause: 'The disk is full.' }
    switch (job.kind) {
      case 'plan': {
        const [successor] = this.successors
        const earlier = successor && { kind: 'ready', successor }
        return {
          kind: 'planned',
          hasHandoff: this.hasHandoff,
          anchor: 'row',
          loop: undefined,
          earlier,
          hasGrown: false,
        }
      }
      case 'store':
        this.hasHandoff = true
        return { kind: 'stored', name: 'name', warnings: [] }
      case 'make-successor':
        expect(this.hasHandoff, 'no handoff, no reload').toBe(true)
        this.successors.push(`successor-${++this.count}`)
        return { kind: 'successor-made', successor: this.successors.at(-1), warnings: [] }
      case 'make-swap':
        return { kind: 'swap-made', record: {}, warnings: [] }
      case 'record-swap': {
        const hasHappened = this.isSwapped
        Object.assign(this, { isSwapped: false, journal: this.journal + Number(hasHappened) })
        return { kind: 'swap-checked', hasHappened }
      }
    }
  }

  /** Feeds an event through, as core does, with the state stored as JSON after each step. Gives the order. */
  dispatch(first) {
    const facts = this.facts(first.actor)
    const before = this.state.phase
    const events = [first]
    let order
    for (const [step, event] of events.entries()) {
      expect(step, 'an event comes to an end').toBeLessThan(MOST_STEPS)
      const { state, effects } = reduce(this.state, event, facts)
      this.state = restoreState({ control: JSON.parse(JSON.stringify(state)) })
      expect(this.state).toEqual(state)
      for (const effect of effects) {
        if (effect.job) events.push(...[this.run(effect.job)].filter(Boolean))
        if (effect.notice) this.notices.push(effect.notice)
        order = effect.order ?? order
      }
      if (first.actor && step === this.killAfter) {
        this.killAfter = undefined
        this.kill(this.actors.findIndex(({ actor }) => actor === first.actor))
        return undefined
      }
    }
    this.jobsFail = false
    this.checkOneActor(first, before, order)
    return order
  }

  checkOneActor(event, before, order) {
    const [was, is] = [before, this.state.phase].map(ownerOf)
    if (EXCLUSIVE.includes(order?.kind)) expect(is.id).toBe(event.actor.id)
    const holds = this.isRunning(was) && was.id !== event.actor?.id && this.now - before.since <= LEASE_MS
    if (holds && event.kind !== 'compacting') expect([this.state.phase, order]).toEqual([before, undefined])
  }

  send(index, event) {
    const running = this.actors[index]
    const order = this.dispatch({ ...event, actor: running.actor })
    if (order?.kind === 'end-turn') this.isToldToStop = true
    // An actor does one thing at a time, and only the latest wait follows that. A carry-on is begun as soon as it comes.
    else if (order)
      running.orders = [...running.orders.filter(({ kind }, at) => at === 0 || kind === 'carry-on'), order]
  }

  answer(outcome) {
    this.modelCalls++
    if (outcome === 'error')
      return { kind: 'answered', reply: '', failure: { cause: 'A usage limit.', isTemporary: true } }
    return { kind: 'answered', reply: outcome === 'good' ? GOOD : 'no', previousSummary: undefined }
  }

  /** The client compacts, and nothing else happens in it until that is over. */
  compact(trigger, outcome) {
    const { actor } = this.actors[0]
    let order = this.dispatch({ kind: 'compacting', actor, trigger })
    for (let asks = 1; order?.kind === 'ask'; asks++) {
      expect(asks, 'a handoff is asked for twice at most').toBeLessThanOrEqual(2)
      order = this.dispatch({ ...this.answer(outcome), actor })
    }
    if (!this.isRunning(actor)) return
    Object.assign(this, {
      contextTokens: 20_000,
      hasHandoff: order?.kind !== 'swap' && this.hasHandoff,
    })
    if (order?.kind === 'swap') Object.assign(this, { isSwapped: true, swaps: this.swaps + 1 })
    if (order) this.actors[0].orders.unshift(order)
  }

  /** Has an actor carry out its next order. `outcome` is `good`, `bad` or `error`. */
  obey(index, outcome) {
    const running = this.actors[index]
    const order = running.orders.shift()
    const send = (event) => {
      const next = this.dispatch({ ...event, actor: running.actor })
      if (next) running.orders.unshift(next)
    }
    const stayed = { kind: 'stayed', problem: outcome === 'bad' ? 'It was vetoed.' : undefined }
    switch (order?.kind) {
      case 'wait':
        return send({ kind: 'idle', isRewound: false })
      case 'ask':
        return send(this.answer(outcome))
      case 'swap':
        return send({ kind: 'swapped' })
      case 'compact':
        return outcome === 'good' ? this.compact('manual', outcome) : send(stayed)
      case 'switch':
        return outcome === 'good' && !this.isToldToStop ? this.switch(running, send) : send(stayed)
      case 'carry-on':
        this.isStopped = false
        return send({ kind: 'look', hasSent: true })
    }
  }

  /** From here on, the world is the successor's. */
  switch({ actor }, send) {
    const isOwner = ownerOf(this.state.phase)?.id === actor.id
    const handOver = this.dispatch({ kind: 'switched', actor })
    const isKilledAfterSwitch = isOwner && !this.isRunning(actor)
    if (handOver?.kind !== 'hand-over' && !isKilledAfterSwitch) return
    Object.assign(this, { state: this.successorState, successorState: INITIAL_STATE, successors: [] })
    Object.assign(this, { contextTokens: 20_000, hasHandoff: false })
    this.setup = { ...this.setup, isLarge: false }
    for (const other of this.actors) other.orders = []
    // A bot's next message is what sets its agent to work.
    if (actor.kind === 'bot') this.isStopped = false
    else if (handOver) send({ ...handOver, kind: 'arrived' })
  }

  useTool() {
    if (this.dispatch({ kind: 'tool-used' })?.kind === 'tell-to-stop') this.isToldToStop = true
  }

  /** The Stop hook runs until it lets the turn end, and then the mod or the daemon hears of that. */
  endTurn(index, { byPerson, outcome }) {
    const listener = this.actors[index].actor.kind
    for (let blocks = 0, reply = ''; ; blocks++) {
      expect(blocks, 'the gate lets a turn end').toBeLessThanOrEqual(2)
      if (this.dispatch({ kind: 'stopping', listener, startedAt: ++this.now, reply })?.kind !== 'block') break
      reply = this.answer(outcome === 'error' ? 'bad' : outcome).reply
    }
    const isOn = this.autopilotOnAt !== undefined
    this.isStopped = isOn && (this.isToldToStop || (this.isStopped && !byPerson))
    this.isToldToStop = false
    this.send(index, { kind: 'turn-ended', isAnswered: true, byPerson })
  }

  /** Lets every actor carry out its orders until none has any. */
  rest(outcome) {
    if (this.isToldToStop) this.endTurn(0, { byPerson: false, outcome })
    for (let orders = 0; this.actors.some((running) => running.orders.length > 0); orders++) {
      expect(orders, 'the actors come to rest').toBeLessThan(MOST_ORDERS)
      this.obey(
        this.actors.findIndex((running) => running.orders.length > 0),
        outcome,
      )
    }
  }
}
