import type { Command } from '@commander-js/extra-typings'

const SESSION = "an id, a unique prefix or a path (default: the session this runs in, else this project's latest)"

export const RUNTIMES = 'claude, codebuddy, workbuddy or codex'

export type Defined = Command<[], { json?: true }>

interface Definition {
  name: string
  description: string
  examples: string[]
  isDefault?: boolean
}

export function examplesText(examples: string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`
}

export function define(parent: Command, { name, description, examples, isDefault }: Definition): Defined {
  return parent
    .command(name, { isDefault })
    .description(description)
    .option('--json', 'print one JSON object')
    .addHelpText('after', examplesText(examples))
}

/** A command's action. Each command is a bundle of its own, which is loaded only when it runs. */
export function lazy<Args extends unknown[]>(
  load: () => Promise<{ run: (...args: Args) => Promise<void> }>,
): NoInfer<(...args: Args) => Promise<void>> {
  return async (...args) => (await load()).run(...args)
}

export function withRuntime(command: Defined): Command<[], { json?: true; runtime?: string }> {
  return command.option('--runtime <name>', `look only at ${RUNTIMES}`)
}

/** A command that takes a session. */
export function defineOnSession(
  parent: Command,
  definition: Definition,
  description: string = SESSION,
): Command<[string | undefined], { json?: true; runtime?: string }> {
  return withRuntime(define(parent, definition)).argument('[session]', description)
}
