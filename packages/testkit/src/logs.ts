// Writers of CodeBuddy's and Codex's sessions, with one face, so that a test can run over both.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Scratch } from './scratch.ts'
import { type Row, rowsIn } from './transcript.ts'

export interface StepParts {
  thinking?: string
  text?: string
  /** One call for each. `null` is a call that gets no result. */
  outputs?: (string | null)[]
}

export abstract class Log {
  /** Lines that are text are written as they are. */
  readonly rows: (Row | string)[] = []
  /** What the model must be sent by a reload that keeps everything, as `sentIn` gives it. */
  branch: unknown[] = []
  /** The context size that the next reply reports. */
  context = 20_000
  protected count: number

  /** Ids are counted from `first`, so that rows added to an existing file do not collide with its own. */
  constructor(first = 0) {
    this.count = first
  }

  get text(): string {
    return this.rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('')
  }

  raw(line: string): this {
    this.rows.push(line)
    return this
  }

  /** `count` turns of about `tokens` each, whose prompts are "question 1" and so on. */
  turns(count: number, tokens = 1): this {
    for (let number = 1; number <= count; number++)
      this.prompt(`question ${number}`).step({ text: `answer ${number}${' word'.repeat(tokens)}` })
    return this
  }

  abstract prompt(text: string): this
  /** A message that the model sees and nobody typed. */
  abstract aside(text: string): this
  /** What the runtime records of a Stop hook that blocks. */
  abstract feedback(reason: string): this
  abstract step(parts: StepParts): this
  abstract compaction(summary: string): this
  /** A turn that was taken and then undone. */
  abstract rewound(): this
  abstract place(scratch: Scratch, text?: string): { id: string; path: string }
  /** What a session's file holds for the model, apart from Forge's own rows. */
  abstract sentIn(path: string): unknown[]
}

function moved(text: string, scratch: Scratch): string {
  return text.replace(
    /"cwd":"(\/project|\/tmp\/(demo\/shop|example\/project))"/g,
    () => `"cwd":${JSON.stringify(scratch.cwd)}`,
  )
}

function essenceOf({ type, role, content, rawContent, callId, output }: Row): unknown {
  return { type, role, content, rawContent, callId, output }
}

export class CodeBuddyLog extends Log {
  folder = '.codebuddy'
  private tip: string | undefined

  prompt(text: string): this {
    return this.user(text, {}).raw(
      JSON.stringify({ id: `snapshot-${this.count}`, timestamp: 1, type: 'file-history-snapshot' }),
    )
  }

  aside(text: string): this {
    return this.user(text, { isMeta: true })
  }

  feedback(reason: string): this {
    return this.aside(`Stop hook: ${reason}`)
  }

  step({ thinking, text, outputs = [] }: StepParts): this {
    const model = { model: 'mock-model' }
    if (thinking)
      this.link({
        type: 'reasoning',
        providerData: model,
        content: [],
        rawContent: [{ type: 'reasoning_text', text: thinking }],
      })
    const content = text ? [{ type: 'output_text', text }] : []
    const calls = outputs.map((_, index) => ({
      type: 'function_call',
      callId: `call-${this.count}-${index}`,
      name: 'Bash',
      arguments: '{"command":"ls"}',
    }))
    const counts = {
      providerData: {
        ...model,
        usage: { inputTokens: this.context, outputTokens: 20 },
        rawUsage: { prompt_tokens: this.context },
      },
      message: { usage: { input_tokens: this.context, output_tokens: 20, cache_read_input_tokens: this.context - 5 } },
    }
    const reply = [{ type: 'message', role: 'assistant', status: 'completed', content }, ...calls]
    this.link(
      ...reply.map((row, index) => ({ ...row, ...(index === calls.length ? counts : { providerData: model }) })),
    )
    for (const [index, output] of outputs.entries()) {
      const result = { type: 'function_call_result', name: 'Bash', callId: calls[index]?.callId, status: 'completed' }
      if (output !== null) this.link({ ...result, output: { type: 'text', text: output } })
    }
    return this
  }

  compaction(summary: string): this {
    for (const data of [{ isCompacted: true, isSummary: true }, {}]) {
      this.user(data.isSummary ? summary : 'Please continue.', { ...data, isCompactInternal: true }).branch.pop()
      const row = this.rows.at(-1) as Row
      Object.assign(row, { parentId: undefined, logicalParentId: row.parentId })
    }
    return this
  }

  rewound(): this {
    const before = { tip: this.tip, branch: [...this.branch] }
    return Object.assign(
      this.prompt('never mind')
        .step({ outputs: ['undone'] })
        .step({ text: 'rewound' }),
      before,
    )
  }

  place(scratch: Scratch, text: string = this.text): { id: string; path: string } {
    const id = randomUUID()
    const slug = scratch.cwd.replace(/[/\\:-]+/g, '-').replace(/^-/, '')
    return {
      id,
      path: scratch.write(join(scratch.home, this.folder, 'projects', slug, `${id}.jsonl`), moved(text, scratch)),
    }
  }

  sentIn(path: string): unknown[] {
    return rowsIn(path)
      .filter((row) => row.parentId && !row.forge)
      .map(essenceOf)
  }

  private user(text: string, providerData: Row): this {
    return this.link({ type: 'message', role: 'user', content: [{ type: 'input_text', text }], providerData })
  }

  /** Rows that are added together share their id, as a message and its calls do. */
  private link(...rows: Row[]): this {
    const id = `row-${++this.count}`
    this.rows.push(
      ...rows.map((row) => ({
        id,
        parentId: this.tip,
        timestamp: 1_798_000_000_000 + this.count,
        ...row,
        cwd: '/project',
      })),
    )
    this.branch.push(...rows.map(essenceOf))
    this.tip = id
    return this
  }
}

/** In the format of 0.130. The paginated one is in the fixtures. */
export class CodexLog extends Log {
  private turn: string | undefined

  constructor(first = 0) {
    super(first)
    const meta = {
      id: 'THREAD',
      timestamp: '2026-01-01T00:00:00.000Z',
      cwd: '/project',
      originator: 'codex-tui',
      cli_version: '0.130.0',
      source: 'cli',
    }
    if (first === 0) this.row('session_meta', meta)
  }

  prompt(text: string): this {
    this.turn = `turn-${++this.count}`
    this.row('event_msg', { type: 'task_started', turn_id: this.turn, model_context_window: 258_400 })
    const policies = { approval_policy: 'never', sandbox_policy: { type: 'read-only' }, summary: 'none' }
    this.row('turn_context', { turn_id: this.turn, cwd: '/project', model: 'mock-model', ...policies })
    return this.aside(text).row('event_msg', { type: 'user_message', message: text })
  }

  aside(text: string): this {
    return this.item({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] })
  }

  feedback(reason: string): this {
    const [last] = this.rows.splice(-1) as Row[]
    if (last && last.payload.type !== 'task_complete') this.rows.push(last)
    return this.aside(`<hook_prompt hook_run_id="stop:0">${reason.replaceAll('<', '&lt;')}</hook_prompt>`)
  }

  step({ thinking, text, outputs = [] }: StepParts): this {
    if (thinking) this.item({ type: 'reasoning', summary: [], content: null, encrypted_content: thinking })
    if (text) this.row('event_msg', { type: 'agent_message', message: text })
    if (text) this.item({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] })
    const ids = outputs.map(() => `call-${++this.count}`)
    for (const id of ids)
      this.item({ type: 'function_call', name: 'exec_command', arguments: '{"cmd":"ls"}', call_id: id })
    for (const [index, output] of outputs.entries())
      if (output !== null) this.item({ type: 'function_call_output', call_id: ids[index], output })
    const usage = {
      input_tokens: this.context,
      cached_input_tokens: this.context - 5,
      output_tokens: 20,
      reasoning_output_tokens: 0,
      total_tokens: this.context + 20,
    }
    this.row('event_msg', {
      type: 'token_count',
      info: { total_token_usage: usage, last_token_usage: usage, model_context_window: 258_400 },
    })
    return ids.length > 0
      ? this
      : this.row('event_msg', { type: 'task_complete', turn_id: this.turn, last_agent_message: null })
  }

  compaction(summary: string): this {
    const history = [{ type: 'message', role: 'user', content: [{ type: 'input_text', text: summary }] }]
    return this.row('compacted', { message: summary, replacement_history: history }).row('event_msg', {
      type: 'context_compacted',
    })
  }

  rewound(): this {
    const branch = [...this.branch]
    this.prompt('never mind')
      .step({ outputs: ['undone'] })
      .step({ text: 'rewound' })
    return Object.assign(this.row('event_msg', { type: 'thread_rolled_back', num_turns: 1 }), { branch })
  }

  /** A rollout's name must hold the id that its first row does. */
  place(scratch: Scratch, text: string = this.text): { id: string; path: string } {
    const id = randomUUID()
    const own = /"id":("[^"]+")/.exec(text)?.[1] ?? '"THREAD"'
    const path = join(scratch.home, '.codex', 'sessions', '2026', '01', '01', `rollout-2026-01-01T00-00-00-${id}.jsonl`)
    return { id, path: scratch.write(path, moved(text, scratch).replaceAll(own, `"${id}"`)) }
  }

  sentIn(path: string): unknown[] {
    return rowsIn(path)
      .filter((row) => row.type === 'response_item' && !row.forge)
      .map((row) => row.payload)
  }

  private item(payload: Row): this {
    this.branch.push(payload)
    return this.row('response_item', payload)
  }

  private row(type: string, payload: Row): this {
    this.rows.push({ timestamp: '2026-01-01T00:00:00.000Z', type, payload })
    return this
  }
}

/** For `test.each`. */
export const FLAT_FORMATS: [runtime: string, start: (first?: number) => Log][] = [
  ['codebuddy', (first) => new CodeBuddyLog(first)],
  ['codex', (first) => new CodexLog(first)],
]
