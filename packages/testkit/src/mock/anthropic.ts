import type { Row } from '../transcript.ts'
import { type Block, blocksOf, newId, type Wire } from './messages.ts'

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

export function messageOf(blocks: Block[], model: string, context: number): Row {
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

export const anthropic: Wire = {
  messagesOf: (body) => (body.messages as Row[]).map(({ role, content }) => ({ role, content: blocksOf(content) })),

  events(blocks, model, context): [string, Row][] {
    const message = messageOf(blocks, model, context)
    const event = (type: string, data: Row): [string, Row] => [type, { type, ...data }]
    const ofBlock = ([start, ...deltas]: Block[], index: number): [string, Row][] => [
      event('content_block_start', { index, content_block: start }),
      ...deltas.map((delta) => event('content_block_delta', { index, delta })),
      event('content_block_stop', { index }),
    ]
    return [
      event('message_start', { message: { ...message, content: [], stop_reason: null } }),
      ...(message.content as Block[]).map(streamed).flatMap(ofBlock),
      event('message_delta', {
        delta: { stop_reason: message.stop_reason, stop_sequence: null },
        usage: { output_tokens: 20 },
      }),
      event('message_stop', {}),
    ]
  },
}
