import { readTags } from '@forge/handoff'
import type { Runtime } from '@forge/runtimes'
import { parseObject } from '@forge/system'
import { RECALL_MARK, type Said, startsWithMark } from '@forge/transcript'

function isForges({ kind, text }: Said): boolean {
  if (kind === 'call') return /^recall(_show)? \{|forge.reload__|\bforge recall /.test(text.slice(0, 200))
  return kind === 'output'
    ? text.slice(0, 300).includes(RECALL_MARK)
    : startsWithMark(text) || /^(<forge-handoff>\n|\[Forge: )/.test(text)
}

/** What a line of a session says. A handoff is left out of its reply, since it is stored by itself. */
export function saidOn(line: string, runtime: Runtime): Said[] {
  const record = parseObject(line)
  return (record ? runtime.messageReader.saidIn(record) : []).flatMap((said) => {
    const text = said.kind === 'reply' && said.text.includes('</forge-') ? readTags(said.text).rest : said.text
    return text.trim() === '' || isForges(said) ? [] : { ...said, text }
  })
}
