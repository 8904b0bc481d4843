import { isRecord, type JsonObject, stringOf } from '@forge/system'
import type { Part } from '@forge/transcript'
import { imageMeta } from 'image-meta'
import { answering } from '../actions.ts'
import { objectAt, SCREENSHOT } from '../records.ts'
import { attachmentType, blocksIn, blocksOf, callIdOf, isLocalCommand } from './record.ts'

/** Enough base64 to get past the metadata in front of a photo's size. */
const IMAGE_HEADER = 256 * 1024
/** A PDF is charged by the page, which its size gives only roughly. */
const PDF_BYTES_PER_CHARACTER = 16

/** Attachments that the client records and never shows to the model. */
const UNSENT = new Set([
  'command_permissions',
  'deferred_tools_record',
  'hook_cancelled',
  'hook_non_blocking_error',
  'hook_system_message',
])

function imagePart(block: JsonObject): Part {
  const data = stringOf(objectAt(block, 'source').data) ?? ''
  try {
    const { width, height } = imageMeta(Buffer.from(data.slice(0, IMAGE_HEADER), 'base64'))
    return { kind: 'image', width: width ?? SCREENSHOT.width, height: height ?? SCREENSHOT.height }
  } catch {
    // A link, or a format with no readable header: an estimate does not fail over that.
    return { kind: 'image', ...SCREENSHOT }
  }
}

function charactersIn(value: unknown): number {
  if (typeof value === 'string') return value.length
  if (!Array.isArray(value) && !isRecord(value)) return 0
  return Object.values(value).reduce<number>((sum, item) => sum + charactersIn(item), 0)
}

function partsOfBlock(block: JsonObject, textKind: 'text' | 'output'): Part[] {
  switch (block.type) {
    case 'text':
      return [{ kind: textKind, text: stringOf(block.text) ?? '' }]
    case 'thinking': {
      const signature = charactersIn(block.signature)
      return [{ kind: 'thinking', characters: signature || charactersIn(block.thinking), signed: signature > 0 }]
    }
    case 'redacted_thinking':
      return [{ kind: 'thinking', characters: charactersIn(block.data), signed: true }]
    case 'image':
      return [imagePart(block)]
    case 'document':
      return [{ kind: 'notice', characters: charactersIn(block.source) / PDF_BYTES_PER_CHARACTER }]
    case 'tool_reference':
      return [{ kind: 'tool-definition' }]
    case 'tool_result': {
      const output = blocksIn(block.content).flatMap((inner) => partsOfBlock(inner, 'output'))
      return answering(output, block.tool_use_id, block.is_error)
    }
    default: {
      const callId = callIdOf(block)
      if (callId === undefined) return [{ kind: 'notice', characters: charactersIn(block) }]
      return [{ kind: 'call', name: stringOf(block.name) ?? '', input: JSON.stringify(block.input ?? {}), callId }]
    }
  }
}

function partsOfAttachment(record: JsonObject): Part[] {
  const type = attachmentType(record) ?? ''
  const attachment = objectAt(record, 'attachment')
  if (type === 'queued_command') return blocksIn(attachment.prompt).flatMap((block) => partsOfBlock(block, 'text'))
  if (Array.isArray(record.rendered)) {
    const blocks = record.rendered.filter(isRecord).flatMap((message) => blocksIn(message.content))
    return blocks.flatMap((block) => partsOfBlock(block, 'text'))
  }
  // Older clients do not record how they worded an attachment.
  if (UNSENT.has(type)) return []
  return [{ kind: 'notice', characters: charactersIn(type === 'hook_success' ? attachment.content : attachment) }]
}

export function partsOf(record: JsonObject): Part[] {
  if (record.type === 'attachment') return partsOfAttachment(record)
  if (isLocalCommand(record)) return [{ kind: 'text', text: stringOf(record.content) ?? '' }]
  return record.isApiErrorMessage ? [] : blocksOf(record).flatMap((block) => partsOfBlock(block, 'text'))
}
