import { lstatSync } from 'node:fs'
import { isAbsolute, relative, resolve } from 'node:path'
import { type Config, realPath } from '@forge/core/watch'
import { type Menu, toolIn } from '@forge/pane'

/** What a tool is about to do. */
export interface ToolUse {
  tool: string
  /** Its command, path or address. */
  subject: string
}

const PATH_TOOLS = ['Edit', 'Write', 'Read', 'NotebookEdit']

/** A hook has the exact text, which counts if it is what the menu shows. Without a hook there is only the screen. */
export function useIn(menu: Menu, hooked: ToolUse | undefined): ToolUse | undefined {
  const shown = toolIn(menu)
  if (!shown || !hooked) return shown && { tool: shown.tool, subject: shown.lines.join('\n') }
  const squeezed = (lines: string[]): string => lines.join('').replace(/\s+/g, '')
  const subject = squeezed([hooked.subject])
  if (shown.tool === 'Bash' || hooked.tool === 'Bash') {
    const hasDescription = !menu.body.some((line) => line.startsWith('╌'))
    const isSame =
      squeezed(shown.lines) === subject || (hasDescription && squeezed(shown.lines.slice(0, -1)) === subject)
    return shown.tool === hooked.tool && isSame ? hooked : undefined
  }
  const name = subject ? subject.split(/[/\\]/).findLast(Boolean) : hooked.tool.split('__').at(-1)
  return squeezed(menu.body).toLowerCase().includes(`${name}`.toLowerCase()) ? hooked : undefined
}

/** `*` stands for anything, and Claude Code's `npm test:*` for that command with any arguments. */
function globMatches(glob: string, text: string): boolean {
  if (glob.endsWith(':*')) return glob.slice(0, -2) === text || globMatches(`${glob.slice(0, -2)} *`, text)
  const [first = '', ...pieces] = glob.split('*')
  const last = pieces.pop()
  if (last === undefined || !text.startsWith(first)) return glob === text
  let at = first.length
  for (const piece of pieces) {
    const found = text.indexOf(piece, at)
    if (found < 0) return false
    at = found + piece.length
  }
  return text.length - last.length >= at && text.endsWith(last)
}

/** The patterns of the rules for a tool. `Bash(npm test)` has one, and a bare `Read` stands for `Read(*)`. */
function patternsFor(tool: string, rules: readonly string[]): string[] {
  return rules.flatMap((rule) => {
    const [, name = '', pattern = '*'] = /^([^(]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? []
    return globMatches(name, tool) ? pattern : []
  })
}

/** Quotes are not honoured, which splits too often and so only ever refuses more. */
function commandsIn(line: string): string[] {
  return line
    .split(/[;&|\n\r]+/)
    .map((command) => command.trim().replace(/\s+/g, ' '))
    .filter(Boolean)
}

/** From the project where it lies inside that, with links followed. */
function pathFrom(project: string, path: string): { path: string; isInside: boolean } {
  const full = realPath(resolve(project, path))
  const inside = relative(realPath(project), full)
  // A link that is still there leads to nothing yet, and writing would follow it anywhere.
  const isDangling = lstatSync(full, { throwIfNoEntry: false })?.isSymbolicLink()
  const isInside = !isDangling && !path.startsWith('~') && !inside.startsWith('..') && !isAbsolute(inside)
  return { path: (isInside ? inside : full).replaceAll('\\', '/'), isInside }
}

function isAllowed({ tool, subject }: ToolUse, rules: readonly string[], project: string): boolean {
  const patterns = patternsFor(tool, rules)
  const fits = (text: string): boolean => patterns.some((pattern) => globMatches(pattern, text))
  if (PATH_TOOLS.includes(tool)) {
    const { path, isInside } = pathFrom(project, subject)
    // Outside the project, only a rule that names an absolute path counts.
    return isInside ? fits(path) : patterns.some((pattern) => isAbsolute(pattern) && globMatches(pattern, path))
  }
  if (tool !== 'Bash' || patterns.includes(subject)) return fits(subject)
  const plain = subject.replace(/\d?>&\d\b|\d?> ?\/dev\/null(?![^\s;&|])/g, '')
  const commands = commandsIn(plain)
  // A wildcard never covers a command inside a command, or a file written by the shell.
  return commands.length > 0 && !/[`<>]|\$[({]/.test(plain) && commands.every(fits)
}

/** Looks wherever a command could begin, as after `env` or `sh -c`, and ignores quotes, case and a program's folder. */
function isDenied({ tool, subject }: ToolUse, rules: readonly string[], project: string): boolean {
  const patterns = patternsFor(tool, rules).map((pattern) => pattern.toLowerCase())
  const bare = subject
    .replace(/["'\\]/g, '')
    .replace(/[`(){}<>]/g, ';')
    .replace(/\bgit( -[Cc] \S+| --[\w=-]+)+/g, 'git')
  const endings = (command: string): string[] =>
    command
      .split(' ')
      .flatMap((_, index, words) =>
        [words.slice(index).join(' ')].flatMap((rest) => [rest, rest.replace(/^\S*\//, '')]),
      )
  // The screen may have wrapped a command at a space or inside a word.
  const texts =
    tool === 'Bash'
      ? [bare, bare.replaceAll('\n', ' '), bare.replaceAll('\n', '')].flatMap(commandsIn).flatMap(endings)
      : [PATH_TOOLS.includes(tool) ? pathFrom(project, subject).path : subject]
  return texts.some((text) => patterns.some((pattern) => globMatches(pattern, text.toLowerCase())))
}

/** Why the decider may not approve this, if it may not. The deny-list holds in both modes. */
export function permissionProblem(use: ToolUse | undefined, config: Config, project: string): string | undefined {
  if (!use) return 'Forge cannot tell what the permission is for'
  if (isDenied(use, config['watch.deny'], project)) return `this use of ${use.tool} is on the deny-list`
  const mayDecide = config['watch.permissions'] === 'decider' || isAllowed(use, config['watch.allow'], project)
  return mayDecide ? undefined : `this use of ${use.tool} is not on the allow-list`
}
