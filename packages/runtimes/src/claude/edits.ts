import { type Entry, isRecord, type JsonObject } from '@forge/transcript'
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

/** The client's own copy of an output has a shape for each tool. Encoded images in it would not survive a cut. */
function squashCopy(value: unknown, squash: Squash): unknown {
  if (typeof value === 'string') return squash(value)
  if (Array.isArray(value)) return value.map((item) => squashCopy(item, squash))
  if (!isRecord(value) || value.type === 'base64') return value
  const entries = Object.entries(value).map(([key, item]) => [key, key === 'base64' ? item : squashCopy(item, squash)])
  return Object.fromEntries(entries)
}

/** A kept row with the only changes that a reload makes to one: usage, whole thinking blocks and long output. */
export function edited({ row, dropThinking, squash }: Extract<Entry, { kind: 'row' }>): JsonObject {
  const record = row.native as JsonObject
  const blocks = blocksOf(record)
  if (record.type === 'assistant') {
    const drops = dropThinking && blocks.some(isThinking)
    return withoutUsage(
      drops
        ? withBlocks(
            record,
            blocks.filter((block) => !isThinking(block)),
          )
        : record,
    )
  }
  if (!squash || !blocks.some((block) => block.type === 'tool_result')) return record
  const squashed = withBlocks(
    record,
    blocks.map((block) => squashResult(block, squash)),
  )
  return { ...squashed, toolUseResult: squashCopy(record.toolUseResult, squash) }
}
