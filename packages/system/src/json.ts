export type JsonObject = Record<string, unknown>

export function isRecord(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}

/** Far above any real row, and well below the depth at which writing a value out overflows the stack. */
export const NESTING_LIMIT = 1000

/** The position of the quote that ends the JSON string which opens at `start`, or -1. */
export function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end
    while (text[before - 1] === '\\') before--
    if ((end - before) % 2 === 0) return end
  }
  return -1
}

function isNestedTooDeep(text: string): boolean {
  if (text.length <= 2 * NESTING_LIMIT) return false
  for (let at = 0, depth = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '"') at = endOfString(text, at)
    else if (character === '{' || character === '[') depth++
    else if (character === '}' || character === ']') depth--
    if (at < 0 || depth > NESTING_LIMIT) return at >= 0
  }
  return false
}

/** The object that `text` spells, or undefined when it is anything else or is nested past the limit. */
export function parseObject(text: string): JsonObject | undefined {
  if (isNestedTooDeep(text)) return undefined
  try {
    const value: unknown = JSON.parse(text)
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
}
