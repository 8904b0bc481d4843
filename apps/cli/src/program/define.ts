import type { Command } from 'commander'

const SESSION = "an id, a unique prefix or a path (default: the session this runs in, else this project's latest)"

export const RUNTIMES = 'claude, codebuddy, workbuddy or codex'

export interface Definition {
  name: string
  description: string
  examples: string[]
  /** Each command is a bundle of its own, which is loaded only when it runs. */
  load: () => Promise<{ run: (...args: never[]) => Promise<void> }>
  isDefault?: boolean
}

export function examplesText(examples: string[]): string {
  return `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`
}

export function define(parent: Command, { name, description, examples, load, isDefault }: Definition): Command {
  return parent
    .command(name, { isDefault })
    .description(description)
    .option('--json', 'print one JSON object')
    .addHelpText('after', examplesText(examples))
    .action(async (...args: unknown[]) => (await load()).run(...(args as never[])))
}

export function withRuntime(command: Command): Command {
  return command.option('--runtime <name>', `look only at ${RUNTIMES}`)
}

/** A command that takes a session. */
export function defineOnSession(parent: Command, definition: Definition, description: string = SESSION): Command {
  return withRuntime(define(parent, definition).argument('[session]', description))
}
