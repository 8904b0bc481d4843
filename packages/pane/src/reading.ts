import type { Menu } from './menu.ts'

/** What the client lists of the working state that it has attached again. */
const RESTORED = /^ +⎿\s+(Referenced file|Read|Loaded|Plan file|Skills restored)|^● Task ".*" .*in background$/

/** A reload in place shows as a `/compact` under the turn that it followed. That turn may have ended on a question. */
function beforeReload(said: string[]): string[] {
  const prompt = said.findLastIndex((line) => /^[❯>] /.test(line))
  const isReload = /^[❯>] \/compact\b/.test(said[prompt] ?? '') && /⎿\s+Compacted/.test(said[prompt + 1] ?? '')
  if (!isReload || said.slice(prompt).some((line) => /^[●⏺]/.test(line))) return said
  return said.slice(0, prompt).filter((line) => !RESTORED.test(line))
}

/** The agent's last turn: what follows the last prompt, which may have wrapped. */
export function lastTurn(screen: string[]): string[] {
  const said = beforeReload(screen)
  const prompt = said.findLastIndex((line) => /^[❯>] /.test(line))
  const start = said.findIndex((line, index) => index > prompt && (prompt < 0 || /^(\S| +⎿)/.test(line)))
  return start < 0 ? [] : said.slice(start)
}

/** The person ended the last turn, with Escape or by declining something. */
export function wasInterrupted(said: string[]): boolean {
  const last = lastTurn(said).findLast((line) => /^(\S| +⎿)/.test(line))
  return /⎿\s+(Interrupted|Rejected|User (rejected|declined)|Tool use rejected|No \(tell)|^● User (rejected|declined)/.test(
    last ?? '',
  )
}

/** A box whose bottom is in the capture and whose top is not. */
export function hasOpenBox(lines: string[]): boolean {
  const count = (corner: string): number => lines.filter((line) => line.includes(corner)).length
  return count('╰') > count('╭')
}

export function renderMenu({ body, options, cursor }: Menu): string[] {
  const rows = options.map(({ number, label, detail, checked }, index) => {
    const mark = checked === undefined ? '' : `[${checked ? 'x' : ' '}] `
    return `${index === cursor ? '❯' : ' '} ${number === null ? '' : `${number}. `}${mark}${label}${detail && ` (${detail})`}`
  })
  return [...body.map((line) => line.replace(/([─╌])\1{3,}/, '$1$1$1')), ...rows]
}

const TOOLS: Record<string, string> = {
  'Bash command': 'Bash',
  'Edit file': 'Edit',
  'Create file': 'Write',
  'Overwrite file': 'Write',
  'Write file': 'Write',
  'Read file': 'Read',
  Fetch: 'WebFetch',
}

/** What a permission menu shows that it is for. */
export type Shown =
  /** A command, path or address. On a screen, a line break cannot be told from a wrapped line. */
  | { kind: 'tool'; tool: string; lines: string[] }
  | { kind: 'mcp'; server: string }
  /** A change so long that only its end is on the screen. */
  | { kind: 'file'; name: string }
  | { kind: 'unknown' }

function commandIn(body: string[]): string[] {
  // Only the client's own dividers begin at the margin.
  const isDivider = (line: string): boolean => line.startsWith('╌')
  const [first, last] = [body.findIndex(isDivider), body.findLastIndex(isDivider)]
  // Older versions indent the command, and then a description that looks no different.
  const lines = last > first ? body.slice(first + 1, last) : body.filter((line) => line.startsWith('   '))
  const hasBar = lines.every((line) => /^ *│/.test(line))
  return lines.map((line) => (hasBar ? line.replace('│', '') : line).trim())
}

export function toolIn({ body, isCutOff }: Menu): Shown {
  const [heading = '', ...rest] = body.map((line) => line.trim())
  if (isCutOff) {
    const name = /^Do you want to (?:create|overwrite|make this edit to) (.+)\?$/.exec(body.at(-1)?.trim() ?? '')?.[1]
    return name ? { kind: 'file', name } : { kind: 'unknown' }
  }
  // A subagent's name follows the dot.
  const title = heading.split(' · ')[0] ?? ''
  const tool = TOOLS[title]
  const server = title === 'Tool use' && rest.join(' ').includes('(MCP)') && /^(\S+) [—-] /.exec(rest[0] ?? '')?.[1]
  if (!tool) return server ? { kind: 'mcp', server } : { kind: 'unknown' }
  if (tool === 'Bash') return { kind: 'tool', tool, lines: commandIn(body) }
  const subject = rest.find((line) => tool === 'WebFetch' && line.startsWith('url: '))?.slice(5) ?? rest[0] ?? ''
  return { kind: 'tool', tool, lines: [subject.replace(/^\w+\((.*)\)$/, '$1')] }
}
