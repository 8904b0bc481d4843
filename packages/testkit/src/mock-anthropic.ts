import { randomBytes } from 'node:crypto'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import type { Row } from './transcript.ts'

export type Block = Row

export interface Message {
  role: string
  content: Block[]
}

export interface MockRequest {
  /** `main` is the conversation itself; `side` is the client's own business, such as a title. */
  kind: 'main' | 'compact' | 'side'
  betas: string
  body: Row
  /** With string content expanded and cache markers removed, so that two requests can be compared. */
  messages: Message[]
}

type Answer = Block[] | { content: Block[]; context?: number } | { status: number; error: string }

/** Blocks; blocks with the context size to report; an HTTP error; or a function that gives one of those. */
export type MockReply = Answer | ((request: MockRequest) => Answer | Promise<Answer>)

export interface Mock {
  url: string
  requests: MockRequest[]
  /** The requests of the conversation itself. */
  main(): MockRequest[]
  close(): void
}

export function blocksOf(content: unknown): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : ((content as Block[] | undefined) ?? [])
}

/** All the text that messages put before the model. */
export function textOf({ messages }: Pick<MockRequest, 'messages'>): string {
  const blocks = messages.flatMap(({ content }) => content)
  return blocks.map((block) => block.text ?? JSON.stringify(block.content ?? block.input)).join('\n')
}

/** What a request adds after the model's last reply. */
export function newsOf({ messages }: MockRequest): string {
  return textOf({ messages: messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1) })
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`
}

function requestOf(raw: string, betas: unknown): MockRequest {
  const body = JSON.parse(raw, (key, value) => (key === 'cache_control' ? undefined : value))
  const messages = (body.messages as Row[]).map(({ role, content }) => ({ role, content: blocksOf(content) }))
  const compacts = /create a detailed summary of/i.test(JSON.stringify(messages.slice(-2)))
  // Asked for a handoff, the conversation runs without its tools.
  const isMain = body.tools?.length > 0 || messages.some(({ role }) => role === 'assistant')
  return { kind: compacts ? 'compact' : isMain ? 'main' : 'side', betas: `${betas}`, body, messages }
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
}

function sendError(response: ServerResponse, status: number, message: string): void {
  sendJson(response, status, { type: 'error', error: { type: 'invalid_request_error', message } })
}

/** A block as it opens, and the deltas that fill it. */
function streamed(block: Block): [start: Block, ...deltas: Block[]] {
  if (block.type === 'text')
    return [
      { ...block, text: '' },
      { type: 'text_delta', text: block.text },
    ]
  if (block.type === 'tool_use') {
    return [
      { ...block, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
    ]
  }
  if (block.type !== 'thinking') return [block]
  return [
    { ...block, thinking: '', signature: '' },
    { type: 'thinking_delta', thinking: block.thinking },
    { type: 'signature_delta', signature: block.signature },
  ]
}

function sendStream(response: ServerResponse, message: Row): void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': newId('req') })
  const emit = (type: string, data: Row): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
  emit('message_start', { message: { ...message, content: [], stop_reason: null } })
  for (const [index, block] of (message.content as Block[]).entries()) {
    const [start, ...deltas] = streamed(block)
    emit('content_block_start', { index, content_block: start })
    for (const delta of deltas) emit('content_block_delta', { index, delta })
    emit('content_block_stop', { index })
  }
  emit('message_delta', {
    delta: { stop_reason: message.stop_reason, stop_sequence: null },
    usage: { output_tokens: 20 },
  })
  emit('message_stop', {})
  response.end()
}

function messageOf(blocks: Block[], model: string, context: number): Row {
  const content = blocks.map(({ output, ...block }) =>
    block.type === 'tool_use' ? { id: newId('toolu'), ...block } : block,
  )
  return {
    id: newId('msg'),
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason: content.some((block) => block.type === 'tool_use') ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    usage: { input_tokens: 5, cache_creation_input_tokens: 0, cache_read_input_tokens: context - 5, output_tokens: 20 },
  }
}

/** A stand-in for the Messages API on loopback. The conversation gets `replies` in order, and then `otherwise`. */
export async function startMock(
  replies: MockReply[] = [],
  otherwise: MockReply = [{ type: 'text', text: 'ok' }],
): Promise<Mock> {
  const queue = [...replies]
  const requests: MockRequest[] = []

  function scripted(kind: MockRequest['kind']): MockReply {
    if (kind === 'main') return queue.shift() ?? otherwise
    return [{ type: 'text', text: kind === 'compact' ? '<summary>Mock summary.</summary>' : '{"title":"Mock title"}' }]
  }

  async function handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const raw = await text(incoming)
    const path = incoming.url?.split('?')[0]
    const roughTokens = Math.ceil(raw.length / 4)
    if (path === '/v1/messages/count_tokens') return sendJson(response, 200, { input_tokens: roughTokens })
    if (path !== '/v1/messages') return sendError(response, 404, 'not mocked')

    const request = requestOf(raw, incoming.headers['anthropic-beta'])
    requests.push(request)
    const script = scripted(request.kind)
    const answer = typeof script === 'function' ? await script(request) : script
    if ('status' in answer) return sendError(response, answer.status, answer.error)
    const { content, context = roughTokens } = Array.isArray(answer) ? { content: answer, context: undefined } : answer
    const message = messageOf(content, request.body.model, context)
    return request.body.stream ? sendStream(response, message) : sendJson(response, 200, message)
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error) => sendError(response, 400, `mock: ${error.message}`))
  })
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    main: () => requests.filter((request) => request.kind === 'main'),
    close(): void {
      server.closeAllConnections()
      server.close()
    },
  }
}
