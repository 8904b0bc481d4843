import type { Menu } from './menu.ts'

/** The agent's last turn: what follows the last prompt. */
export function lastTurn(said: string[]): string[] {
  return said.slice(said.findLastIndex((line) => /^[❯>] /.test(line)) + 1)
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

/**
 * The tool that a permission menu is for, and its command, path or address as the screen shows it. There a line break
 * cannot be told from a wrapped line.
 */
export function toolIn({ body, isCutOff }: Menu): { tool: string; lines: string[] } | undefined {
  if (isCutOff) return undefined
  const [heading = '', ...rest] = body.map((line) => line.trim())
  const tool = TOOLS[heading] ?? heading
  if (tool !== 'Bash') return { tool, lines: rest.slice(0, 1).map((line) => line.replace(/^\w+\((.*)\)$/, '$1')) }
  // Only the client's own dividers begin at the margin.
  const isDivider = (line: string): boolean => line.startsWith('╌')
  const [first, last] = [body.findIndex(isDivider), body.findLastIndex(isDivider)]
  if (last > first) return { tool, lines: body.slice(first + 1, last).map((line) => line.trim()) }
  // Older versions indent the command, and then a description that looks no different.
  return { tool, lines: body.filter((line) => line.startsWith('   ')).map((line) => line.trim()) }
}
