import type { Row } from '../transcript.ts'
import { type Block, blocksOf, type Message, newId, type Wire } from './messages.ts'

/** The items of one reply, and the results of its calls, each make one message. */
function joined(messages: Message[]): Message[] {
  const isResults = ({ content }: Message): boolean => content[0]?.type === 'tool_result'
  const all: Message[] = []
  for (const message of messages) {
    const last = all.at(-1)
    const continues =
      last?.role === message.role && (last.role === 'assistant' || (isResults(last) && isResults(message)))
    if (last && continues) last.content.push(...message.content)
    else all.push(message)
  }
  return all
}

function fromChat({ role, content, tool_calls: calls = [], tool_call_id: id, ...rest }: Row): Message {
  if (role === 'tool') return { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] }
  const thinking = rest.reasoning_content ?? rest.reasoning
  const uses = (calls as Row[]).map((call) => ({ type: 'tool_use', id: call.id, input: call.function }))
  return { role, content: [...(thinking ? [{ type: 'thinking', thinking }] : []), ...blocksOf(content || []), ...uses] }
}

/** Chat Completions, which CodeBuddy speaks. */
export const chat: Wire = {
  messagesOf: (body) => joined((body.messages as Row[]).filter(({ role }) => role !== 'system').map(fromChat)),

  events(blocks, model, context): [undefined, unknown][] {
    const id = newId('chatcmpl')
    const calls = blocks.filter(({ type }) => type === 'tool_use')
    const deltaOf = (block: Block): Row => {
      if (block.type !== 'tool_use')
        return block.type === 'text' ? { content: block.text } : { reasoning_content: block.thinking }
      const call = { name: block.name, arguments: JSON.stringify(block.input) }
      return { tool_calls: [{ index: calls.indexOf(block), id: newId('call'), type: 'function', function: call }] }
    }
    const chunk = (choice: Row, usage?: Row): [undefined, Row] => [
      undefined,
      { id, object: 'chat.completion.chunk', created: 1, model, choices: [{ index: 0, ...choice }], usage },
    ]
    const usage = {
      prompt_tokens: context,
      completion_tokens: 20,
      total_tokens: context + 20,
      prompt_tokens_details: { cached_tokens: context - 5 },
    }
    return [
      ...blocks.map((block) => chunk({ delta: { role: 'assistant', ...deltaOf(block) }, finish_reason: null })),
      chunk({ delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }, usage),
      [undefined, '[DONE]'],
    ]
  },
}

/** Each block keeps the whole of its item, so that comparing two requests compares every field. */
function fromItem(item: Row): Message {
  const { type = 'message', role, content, ...rest } = item
  if (type === 'message') return { role, content: blocksOf(content).map((block) => ({ ...block, item: rest })) }
  if (type.endsWith('_output')) return { role: 'user', content: [{ type: 'tool_result', content: item.output, item }] }
  if (type === 'reasoning') return { role: 'assistant', content: [{ type: 'thinking', item }] }
  return type.endsWith('_call')
    ? { role: 'assistant', content: [{ type: 'tool_use', input: item.arguments ?? item.input, item }] }
    : { role: 'user', content: [{ type, item }] }
}

function itemOf(block: Block): Row {
  if (block.type === 'text')
    return {
      type: 'message',
      id: newId('msg'),
      role: 'assistant',
      content: [{ type: 'output_text', text: block.text }],
    }
  if (block.type === 'thinking') {
    const summary = [{ type: 'summary_text', text: block.thinking }]
    return { type: 'reasoning', id: newId('rs'), summary, encrypted_content: block.signature }
  }
  return {
    type: 'function_call',
    namespace: block.namespace,
    id: newId('fc'),
    call_id: newId('call'),
    name: block.name,
    arguments: JSON.stringify(block.input),
  }
}

/** The Responses API, which Codex speaks. */
export const responses: Wire = {
  messagesOf: (body) => joined((body.input as Row[]).map(fromItem)),

  events(blocks, _, context): [string, Row][] {
    const id = newId('resp')
    const event = (type: string, data: Row): [string, Row] => [type, { type, ...data }]
    const usage = {
      input_tokens: context,
      input_tokens_details: { cached_tokens: context - 5 },
      output_tokens: 20,
      total_tokens: context + 20,
    }
    return [
      event('response.created', { response: { id } }),
      ...blocks
        .map(itemOf)
        .flatMap((item) => ['added', 'done'].map((stage) => event(`response.output_item.${stage}`, { item }))),
      event('response.completed', { response: { id, usage } }),
    ]
  },
}
