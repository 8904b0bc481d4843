import { handoffText, prompt, reply } from '@forge/testkit'
import { answerReport } from '../src/autopilot/answer-report.ts'
import { autopilot } from '../src/index.ts'
import { Agent } from './hooked.ts'

export const HANDOFF = { text: handoffText('NOTE', 'SUMMARY') }

/** An agent whose client has the mod, which this plays: one that can only switch, as the first release's could. */
export class ModdedAgent extends Agent {
  said = []
  /** The kinds of order that it has carried out. */
  done = []
  /** What forks answer, in order, before they come to write handoffs. */
  forks = []
  switchProblem = undefined
  /** More fields for its reports. */
  seen = {}

  static async start(toml = '[autopilot]\nmin_interval_seconds = 0') {
    const agent = new ModdedAgent().configure(toml)
    agent.env.CLAUDE_PID = `${process.pid}`
    await autopilot({ ...agent.scratch.at, turn: 'on' })
    return agent
  }

  async report(event) {
    const session = { id: this.id, path: this.path }
    const report = {
      runtime: 'claude',
      session,
      project: this.scratch.cwd,
      client: { processId: process.pid },
      jobs: [],
    }
    const answer = await answerReport(JSON.stringify({ ...report, ...this.seen, event }), this.env)
    if (answer.say ?? answer.problem) this.said.push(answer.say ?? answer.problem)
    return answer
  }

  obey({ kind, job, sessionId }) {
    this.done.push(kind)
    if (kind === 'wait') return { kind: 'calm', job }
    if (kind === 'fork') return { kind: 'forked', job, result: this.forks.shift() ?? HANDOFF }
    if (kind === 'submit') return { kind: 'look', hasSent: true }
    if (this.switchProblem) return { kind: 'stayed', job, problem: this.switchProblem }
    Object.assign(this, { id: sessionId, path: this.path.replace(this.id, sessionId) })
    return { kind: 'switched', job }
  }

  /** Follows an event through, or only through its first reports, as a client that is then killed. Gives what it did. */
  async follow(first, reports = Number.POSITIVE_INFINITY) {
    this.done = []
    for (let event = first, left = reports; event && left > 0; left--) {
      const { order } = await this.report(event)
      event = order && this.obey(order)
    }
    return this.done.filter((kind) => kind !== 'wait')
  }

  async endTurn(context, { reports = undefined, ...how } = {}) {
    await this.report({ kind: 'look' })
    this.write(context, prompt('go on'), reply('done'))
    this.stopAnswer = await this.hook('Stop', { last_assistant_message: 'done', forge_mod: true })
    return this.follow({ kind: 'turn-ended', isAnswered: true, byPerson: true, ...how }, reports)
  }

  /** A tool call at this size. True when that brings the mid-turn notice. */
  async useTool(context) {
    this.write(context, reply('working'))
    return (await this.hook('PostToolUse')) !== undefined
  }
}
