import MarkdownIt from 'markdown-it'
import cjkFriendly from 'markdown-it-cjk-friendly'
import type { JSX } from 'preact'
import { useMemo } from 'preact/hooks'

// HTML stays text, as does a link to a script. An image would be a request to somewhere else.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image').use(cjkFriendly)
markdown.validateLink = (url) => /^(https?|mailto):/i.test(url)
markdown.renderer.rules.link_open = (tokens, index, options, _, renderer) => {
  tokens[index]?.attrSet('target', '_blank')
  tokens[index]?.attrSet('rel', 'noreferrer')
  return renderer.renderToken(tokens, index, options)
}

/** A conversation's language need not be the page's, and decides which form of a Han character is drawn. */
export function languageOf(text: string): string {
  return /[\u3040-\u30ff]/.test(text) ? 'ja' : /[\u4e00-\u9fff]/.test(text) ? 'zh' : 'en'
}

export function Prose({ text, inline = false }: { text: string; inline?: boolean }): JSX.Element {
  const html = useMemo(() => (inline ? markdown.renderInline(text) : markdown.render(text)), [text, inline])
  return <div class="prose" lang={languageOf(text)} dangerouslySetInnerHTML={{ __html: html }} />
}
