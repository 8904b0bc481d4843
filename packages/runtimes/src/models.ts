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

/** The version of a Claude model that can be placed: 406 for 4.6. */
export function claudeVersionOf(id: string): number | undefined {
  return releaseOf(id)?.version
}

/** The same for a model's dated, `[1m]`, Bedrock and Vertex spellings. */
export function canonicalName(id: string): string {
  const release = releaseOf(id)
  return release ? `${release.family}-${release.version}` : id.toLowerCase().replace(/\[1m\]$/, '')
}
