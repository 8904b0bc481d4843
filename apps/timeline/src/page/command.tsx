import type { JSX } from 'preact'
import { useRef, useState } from 'preact/hooks'
import type { Words } from './words.ts'

export function Command({ line, words }: { line: string; words: Words }): JSX.Element {
  const [isCopied, setCopied] = useState(false)
  const code = useRef<HTMLElement>(null)
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(line)
      setCopied(true)
      setTimeout(() => setCopied(false), 2000)
    } catch {
      // Where the browser keeps the clipboard shut, the line is at least selected.
      if (code.current) getSelection()?.selectAllChildren(code.current)
    }
  }
  return (
    <p class="command">
      <code ref={code} title={line}>
        <bdi>{line}</bdi>
      </code>
      <button type="button" onClick={copy} aria-live="polite">
        {isCopied ? words.copied : words.copy}
      </button>
    </p>
  )
}
