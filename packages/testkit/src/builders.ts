import { type Row, Transcript } from './transcript.ts'

export type Piece = (transcript: Transcript) => void

/** A block of a reply. A call carries the output that it will get, or `null` for none. */
export type ReplyBlock = Row & { output?: unknown }

export function session(...pieces: (Piece | Piece[])[]): Transcript {
  const transcript = new Transcript()
  for (const piece of pieces.flat()) piece(transcript)
  return transcript
}

/** About this many tokens of plain words, on the tokenizer of the default model. */
export function words(tokens: number): string {
  return 'word '.repeat(tokens).trimEnd()
}

export function prompt(content: unknown, fields: Row = {}): Piece {
  return (transcript) => transcript.link({ type: 'user', message: { role: 'user', content }, ...fields })
}

export function text(value: string): ReplyBlock {
  return { type: 'text', text: value }
}

export function thinking(value = 'hm', signature = 'c2lnbmVk'): ReplyBlock {
  return { type: 'thinking', thinking: value, signature }
}

export function call(name: string, output: unknown = `output of ${name}`): ReplyBlock {
  return { type: 'tool_use', name: 'Bash', input: { command: name }, output }
}

function addReply(transcript: Transcript, blocks: ReplyBlock[], interleaved: boolean): void {
  const id = `msg_${transcript.nextId().slice(-12)}`
  const counts = { cache_creation_input_tokens: 0, cache_read_input_tokens: transcript.context - 5, output_tokens: 20 }
  const usage = { input_tokens: 5, ...counts }
  const stop = blocks.some((block) => block.type === 'tool_use') ? 'tool_use' : 'end_turn'
  const results: (() => void)[] = []
  for (const [index, { output, ...block }] of blocks.entries()) {
    const content = [block.type === 'tool_use' ? { id: `toolu_${id}_${index}`, ...block } : block]
    const message = {
      id,
      type: 'message',
      role: 'assistant',
      model: transcript.model,
      content,
      stop_reason: stop,
      usage,
    }
    const row = transcript.link({ type: 'assistant', message })
    if (block.type !== 'tool_use' || output === null) continue
    const result = { role: 'user', content: [{ type: 'tool_result', tool_use_id: content[0]?.id, content: output }] }
    const answer = (): Row =>
      transcript.link({ type: 'user', message: result, toolUseResult: { stdout: output } }, { parent: row.uuid })
    if (interleaved) answer()
    else results.push(answer)
  }
  for (const answer of results) answer()
}

/** A reply, one row a block, and then the results, each hanging from its own call. */
export function step(...blocks: ReplyBlock[]): Piece {
  return (transcript) => addReply(transcript, blocks, false)
}

/** A reply that streamed so slowly that each result came before the next block. */
export function slowStep(...blocks: ReplyBlock[]): Piece {
  return (transcript) => addReply(transcript, blocks, true)
}

export function reply(value: string): Piece {
  return step(text(value))
}

/** `count` turns of about `tokens` each, whose prompts are "question 1" and so on. */
export function turns(count: number, tokens: number): Piece[] {
  const turn = (number: number): Piece[] => [prompt(`question ${number}`), reply(`answer ${number} ${words(tokens)}`)]
  return Array.from({ length: count }, (_, index) => turn(index + 1)).flat()
}

export function attachment(value: Row, kept = true): Piece {
  return (transcript) => transcript.link({ attachment: value, type: 'attachment' }, { kept })
}

/** A row on the chain that the model never sees. */
export function silent(fields: Row): Piece {
  return (transcript) => transcript.link(fields, { kept: false })
}

/** A row off the chain, such as a title. */
export function bookkeeping(row: Row): Piece {
  return (transcript) => transcript.rows.push(row)
}

export function rawLine(line: string): Piece {
  return bookkeeping({ rawLine: line })
}

/** The client's note of which row it would resume from. */
export function pointer(fields: Row = {}): Piece {
  return (transcript) => transcript.rows.push({ type: 'last-prompt', leafUuid: transcript.tip, ...fields })
}

/** Changes what later rows record, or hangs the next one from another parent. */
export function set(values: Partial<Pick<Transcript, 'cwd' | 'model' | 'context' | 'tip'>>): Piece {
  return (transcript) => Object.assign(transcript, values)
}

/** Rows that were written and then rewound. */
export function rewound(...pieces: Piece[]): Piece {
  return (transcript) => {
    const { tip, branch } = transcript
    transcript.branch = []
    for (const piece of pieces) piece(transcript)
    Object.assign(transcript, { tip, branch })
  }
}

/** A subagent's rows, as older clients wrote them into the main file. */
export function sidechain(...pieces: Piece[]): Piece {
  return (transcript) => {
    const start = transcript.rows.length
    rewound(set({ tip: null }), ...pieces)(transcript)
    for (const row of transcript.rows.slice(start)) row.isSidechain = true
  }
}

export function compaction(summary: string): Piece {
  return (transcript) => {
    const boundary = { logicalParentUuid: transcript.tip, type: 'system', subtype: 'compact_boundary' }
    transcript.link(boundary, { parent: null, kept: false })
    const content = `This session is being continued from a previous conversation. ${summary}`
    transcript.link({ type: 'user', message: { role: 'user', content }, isCompactSummary: true }, { kept: false })
  }
}

/** An agent's answer to the gate. */
export function handoffText(note: string, summary: string): string {
  return `<forge-note>${note}</forge-note>\n<forge-summary>${summary}</forge-summary>`
}

/**
 * What the client writes for a reload in place: a boundary, the mod's messages as text, and copies of the rows that it
 * kept, named by their uuids. A copied result still names the original call as its parent.
 */
export function reloadedInPlace(messages: ({ text: string } | { handle: string })[], source?: Row[]): Piece {
  return (transcript) => {
    const byId = new Map((source ?? transcript.rows).map((row) => [row.uuid, row]))
    const boundary = { logicalParentUuid: transcript.nextId(), type: 'system', subtype: 'compact_boundary' }
    transcript.link(boundary, { parent: null, kept: false })
    for (const message of messages) {
      if ('text' in message) {
        transcript.link(
          { type: 'user', message: { role: 'user', content: message.text }, rowSource: 'hook' },
          { kept: false },
        )
        continue
      }
      const { parentUuid, uuid, timestamp, ...original } = structuredClone(byId.get(message.handle) ?? {})
      if (original.message.usage) original.message.usage = { input_tokens: 0, output_tokens: 0 }
      const parent = original.toolUseResult ? parentUuid : transcript.tip
      Object.assign(transcript.link({ ...original, copyOf: original.copyOf ?? uuid }, { parent, kept: false }), {
        timestamp,
      })
    }
  }
}
