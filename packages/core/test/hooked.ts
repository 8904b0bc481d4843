import { join } from 'node:path'
import { handoffText, prompt, reply, Scratch, session, set, turns } from '@forge/testkit'
import { act, triage } from '../src/gate.ts'

/** One running Claude Code, as the hook sees it. Its default model is gated at 320,000 tokens. */
export class Agent {
  constructor(scratch = new Scratch(), pid = '101', source = undefined) {
    this.scratch = scratch
    this.env = { ...scratch.env, CLAUDE_PID: pid, CLAUDE_CODE_ENTRYPOINT: 'cli' }
    this.model = 'claude-opus-5-6'
    Object.assign(this, source ?? scratch.place(session(set({ model: this.model }), turns(1, 1))))
  }

  get at() {
    return { ...this.scratch.at, session: this.id }
  }

  configure(toml) {
    this.scratch.write(join(this.scratch.forgeHome, 'config.toml'), toml)
    return this
  }

  write(context, ...pieces) {
    this.scratch.append(this.path, set({ model: this.model, context }), ...pieces)
  }

  async hook(name, fields = {}, call = {}) {
    const common = { session_id: this.id, transcript_path: this.path, cwd: this.scratch.cwd }
    const input = JSON.stringify({
      hook_event_name: name,
      ...common,
      context_window: { context_window_size: 1e6 },
      ...fields,
    })
    const task = await triage({ runtime: 'claude', input, env: this.env, fromPlugin: false, ...call })
    return task && act(task)
  }

  /** A whole turn that ends with the context at this size. */
  turn(context, said = 'done') {
    this.write(context, prompt('go on'), reply(said))
    return this.hook('Stop', { last_assistant_message: said, stop_hook_active: false })
  }

  /** Answers a blocked Stop. */
  answer(blocked, said, context = 331_000) {
    this.write(context, prompt(`Stop hook feedback:\n${blocked.reason}`, { isMeta: true }), reply(said))
    return this.hook('Stop', { last_assistant_message: said, stop_hook_active: true })
  }

  async handOff(note = 'NOTE', summary = 'SUMMARY') {
    return this.answer(await this.turn(330_000), handoffText(note, summary))
  }

  /** Starts a new session in this process, with all five hooks at once, and gives what they put in the context. */
  async start(source) {
    if (source === 'clear') await this.hook('SessionEnd', { reason: 'clear' })
    Object.assign(this, this.scratch.place(''))
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => this.hook('SessionStart', { source })))
    return answers.flatMap((answer) => answer?.hookSpecificOutput.additionalContext ?? []).sort()
  }
}
