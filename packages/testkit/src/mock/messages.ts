// Requests and replies of every API, in the one shape that tests read and write: Anthropic's.
import { randomBytes } from 'node:crypto'
import type { Row } from '../transcript.ts'

export type Block = Row

export interface Message {
  role: string
  content: Block[]
}

export interface MockRequest {
  /** `main` is the conversation itself; `side` is the client's own business, such as a title. */
  kind: 'main' | 'compact' | 'side'
  betas: string
  url: string | undefined
  headers: Row
  body: Row
  /** With string content expanded and cache markers removed, so that two requests can be compared. */
  messages: Message[]
}

/** How one API spells a request and a reply. */
export interface Wire {
  messagesOf(body: Row): Message[]
  /** The server-sent events of a reply, each with its name if the API names them. */
  events(blocks: Block[], model: string, context: number): [name: string | undefined, data: unknown][]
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

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`
}
