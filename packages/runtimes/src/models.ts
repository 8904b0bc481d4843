import type { Model } from '@forge/transcript'

interface Release {
  family: string
  /** 406 for 4.6. */
  version: number
}

/** Reads `claude-opus-4-6`, `claude-3-5-sonnet-20241022`, and the same inside a Bedrock or Vertex id. */
function releaseOf(id: string): Release | undefined {
  const match = /claude-(?:([a-z]+)-)?(\d+)(?:[-.](\d{1,2})(?!\d))?/.exec(id)
  return match ? { family: match[1] ?? '', version: Number(match[2]) * 100 + Number(match[3] ?? 0) } : undefined
}

function thinkingOf({ family, version }: Release): Model['thinking'] {
  if (version > 500) return 'bound'
  return version >= (family === 'opus' ? 405 : 406) ? 'portable' : 'shed'
}

function describe(id: string): Model {
  const release = releaseOf(id)
  if (release) {
    const tokenizer = release.version >= 407 ? 'claude-4.7' : 'claude-4.6'
    return { id, vendor: 'anthropic', tokenizer, thinking: thinkingOf(release) }
  }
  // A Claude model that cannot be placed is taken to be new. Other vendors' thinking has no such binding.
  if (/claude|opus|sonnet|haiku|fable|mythos|^arn:/i.test(id))
    return { id, vendor: 'anthropic', tokenizer: 'claude-4.7', thinking: 'bound' }
  const tokenizer = /\b(gpt-|codex|o\d\b)/i.test(id) ? 'openai' : 'claude-4.6'
  // By the usage in public rollouts, GPT counts its earlier turns' reasoning only from 5.5 on.
  return { id, vendor: 'other', tokenizer, thinking: /\bgpt-5(\.[1-4])?(?![.\d])/.test(id) ? 'shed' : 'portable' }
}

const models = new Map<string, Model>()

export function modelOf(id: string): Model {
  const model = models.get(id) ?? describe(id)
  models.set(id, model)
  return model
}

export const SMALL_WINDOW = 200_000
export const USUAL_WINDOW = 400_000
export const LARGE_WINDOW = 1_000_000

/** What a model can hold, and the window that Claude Code compacts it by unless told otherwise. */
export function windowsOf(id: string, hasLongSuffix: () => boolean): { capacity: number; window: number } | undefined {
  const release = releaseOf(id)
  if (!release) return undefined
  if (release.version >= 407) return { capacity: LARGE_WINDOW, window: USUAL_WINDOW }
  const capacity = hasLongSuffix() ? LARGE_WINDOW : SMALL_WINDOW
  return { capacity, window: capacity }
}

/** A model id for what the settings choose, which may be an alias such as `opus`, or nothing. */
export function idForChoice(choice: string): string {
  return /^(|default|best|opusplan|opus|sonnet|haiku|fable)(\[1m\])?$/i.test(choice) ? 'claude-opus-5' : choice
}
