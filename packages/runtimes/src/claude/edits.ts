import { isRecord, type JsonObject } from '@forge/system'
import type { Entry } from '@forge/transcript'
import { squashCopy } from '../records.ts'
import { blocksOf, isThinking, withBlocks } from './record.ts'
import { withoutUsage } from './usage.ts'

type Squash = (output: string) => string

function squashResult(block: JsonObject, squash: Squash): JsonObject {
  if (block.type !== 'tool_result') return block
  if (typeof block.content === 'string') return { ...block, content: squash(block.content) }
  if (!Array.isArray(block.content)) return block
  const content = block.content.map((inner: unknown) =>
    isRecord(inner) && inner.type === 'text' && typeof inner.text === 'string'
      ? { ...inner, text: squash(inner.text) }
      : inner,
  )
  return { ...block, content }
}

/** A kept row with the only changes that a reload makes to one: usage, whole thinking blocks and long output. */
export function edited({ row, dropThinking, squash }: Extract<Entry, { kind: 'row' }>): JsonObject {
  const record = row.native as JsonObject
  const blocks = blocksOf(record)
  if (record.type === 'assistant') {
    const kept = blocks.filter((block) => !dropThinking || !isThinking(block))
    return withoutUsage(kept.length < blocks.length ? withBlocks(record, kept) : record)
  }
  if (!squash || !blocks.some((block) => block.type === 'tool_result')) return record
  const squashed = blocks.map((block) => squashResult(block, squash))
  return { ...withBlocks(record, squashed), toolUseResult: squashCopy(record.toolUseResult, squash) }
}
