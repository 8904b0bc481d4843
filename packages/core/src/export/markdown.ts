import { headingOf, type Layout } from './layout.ts'

/** What a viewer would hide, obey or fetch: HTML, an image, or the definition of a link. */
const NOT_SHOWN = /<[a-z/!?]|!\[|^[ >\-*+\d.)]*\[[^\]]+\]:/im
/** What else a viewer would take for markup. A person who types it usually means the characters. */
const MARKUP = /[*_`\\|~[&]|^\s*(#|>|[-=]+\s*$)|^( {4}|\t)/m

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}text\n${text}\n${fence}`
}

/** A reply without its code. Undefined if it leaves a fence open, which would swallow the messages after it. */
function proseOf(text: string): string | undefined {
  let open: string | undefined
  const lines = text.split(/\r\n?|\n/).filter((line) => {
    const [, fence, rest = ''] = /^ {0,3}(`{3,}|~{3,})(.*)$/s.exec(line) ?? []
    const wasOpen = open !== undefined
    if (open && fence?.startsWith(open) && rest.trim() === '') open = undefined
    else if (!open && fence && !(fence[0] === '`' && rest.includes('`'))) open = fence
    return !wasOpen && !open
  })
  return open ? undefined : lines.map((line) => line.replace(/(?<![`\\])`[^`]+`(?!`)/g, '')).join('\n')
}

/** A model writes Markdown, so its text stands as it is unless a viewer would lose or run some of it. */
function written(text: string): string {
  return NOT_SHOWN.test(proseOf(text) ?? '<a') ? fenced(text) : text
}

function typed(text: string): string {
  return NOT_SHOWN.test(text) || MARKUP.test(text) ? fenced(text) : text
}

const OPENING = '<!-- A conversation, exported by Forge. -->\n'

/** Every text is in the file word for word. */
export const MARKDOWN: Layout = {
  opening: OPENING,
  head: (title) =>
    `${OPENING}\n# ${title.replace(/[!-/:-@[-`{-~]/g, (mark) => ('\\`*_[]<>&#~|'.includes(mark) ? `\\${mark}` : mark))}\n`,
  day: (date) => `\n## ${date}\n`,
  message: (item) =>
    `\n### ${headingOf(item)}\n\n${{ user: typed, assistant: written, handoff: written, tool: fenced }[item.role](item.text)}\n`,
  mark: (item) => `\n---\n\n### ${headingOf(item)}\n${item.note ? `\n${written(item.note)}\n` : ''}\n---\n`,
  end: '',
}
