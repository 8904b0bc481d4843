import { type Line, linesOf, type PaneState, ruleTest, type Screen } from '@forge/pane'
import { menuIn } from './menu.ts'

/** The native program is named for its version on macOS, and the one from npm runs under Node. */
const COMMANDS = /^(claude|claude-code|node|bun|\d+\.\d+\.\d+)(\.exe)?$/i
/** A past prompt has a plain space after its pointer. `!` is the shell mode. */
const PROMPT = /^[❯>!]\u00a0/
const SPINNER = /^[·✢✳✶✻✽*] (\S+…|.*\bretrying\b)/i
const TITLE_SPINNER = /^[\u2800-\u28ff◐◑◒◓] /
const FINISHED = /^✻ /

/** Notices stand at the right, above the box. */
function isNotice(line: string): boolean {
  return /^ {16,}\S.{0,70}$|^ +tmux focus-events/.test(line)
}

function saidIn(above: string[]): string[] {
  const lines = above.filter((line) => line !== '')
  const last = lines.findLastIndex((line) => !line.startsWith(' '))
  if (FINISHED.test(lines[last] ?? '')) lines.length = last
  while (isNotice(lines.at(-1) ?? '')) lines.pop()
  return lines.filter((line) => !FINISHED.test(line))
}

/** Whether the input box shows only a hint. That is told by its dim colour, else by the cursor, else by its wording. */
function isHint([first, ...more]: Line[], screen: Screen): boolean {
  if (!first || more.length > 0 || first.text.startsWith('!')) return false
  if (first.text.length <= 2) return true
  if (screen.text.includes('\x1b')) return first.hasDim && first.bright.replace(PROMPT, '').trim() === ''
  return screen.cursor ? screen.cursor.x <= 2 : /^.\u00a0Try ".*"$/.test(first.text)
}

/** What Claude Code is doing in a pane, or `other` for anything else. It goes by structure, and leans to `other`. */
export function classify(screen: Screen, options: { leastRule?: number }): PaneState {
  if (screen.command !== undefined && !COMMANDS.test(screen.command)) return { state: 'other' }
  const styled = linesOf(screen.text)
  const lines = styled.map(({ text }) => text)
  const isRule = ruleTest(lines, options.leastRule ?? 50)
  const start = lines.findLastIndex((line, index) => PROMPT.test(line) && isRule(lines[index - 1] ?? ''))
  const end = start < 0 ? -1 : lines.findIndex((line, index) => index > start && isRule(line))
  const footer = lines.slice(end + 1)
  // A shell's prompt, or anything else that was printed after the box, begins at the margin.
  if (end < 0 || footer.some((line) => /^[^ /]/.test(line))) {
    const menu = menuIn(lines, isRule)
    return menu ? { state: 'menu', menu } : { state: 'other' }
  }
  if (screen.cursor && (screen.cursor.y < start || screen.cursor.y >= end)) return { state: 'other' }

  const above = lines.slice(0, start - 1)
  const isWorking =
    TITLE_SPINNER.test(screen.title ?? '') ||
    footer.some((line) => /\besc to inter|\besc( \w*){0,2}…$/i.test(line)) ||
    SPINNER.test(above.findLast((line) => /^[^ ]/.test(line)) ?? '')
  if (isWorking) return { state: 'working' }
  if (isHint(styled.slice(start, end), screen)) return { state: 'input', said: saidIn(above) }
  const typed = lines.slice(start, end).map((line) => line.slice(2))
  return { state: 'typing', draft: typed.join('\n') }
}
