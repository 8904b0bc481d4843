import { estimateText } from '@forge/cut'
import { modelOf } from '@forge/runtimes'

/** About how many tokens `text` is to a model, given by its id. Without one, to the current Claude models. */
export function estimateTokens(text: string, options: { model?: string } = {}): number {
  return Math.ceil(estimateText(text, options.model === undefined ? 'claude-4.7' : modelOf(options.model).tokenizer))
}
