import { CommanderError } from '@commander-js/extra-typings'
import { type ForgeErrorKind, isForgeError } from '@forge/core'
import { printError, printJson } from './output/print.ts'
import { program } from './program/program.ts'

const EXIT_CODES: Record<ForgeErrorKind, number> = { failed: 1, usage: 2, refused: 3 }

interface Failure {
  code: string
  message: string
  kind: ForgeErrorKind
}

function failureOf(error: unknown): Failure {
  if (isForgeError(error)) return error
  if (error instanceof CommanderError) {
    const [cause, ...suggestion] = error.message.replace(/^error: /, '').split('\n')
    const message = [`${cause?.replace(/\.$/, '')}.`, ...suggestion, 'Add --help to see what is accepted.'].join(' ')
    return { code: 'bad-argument', message, kind: 'usage' }
  }
  const detail = error instanceof Error ? (process.env.FORGE_DEBUG && error.stack) || error.message : String(error)
  if (error instanceof Error && 'syscall' in error) return { code: 'system-error', message: detail, kind: 'failed' }
  const message = `${detail}\nThis is a fault in Forge. Please report it; FORGE_DEBUG=1 shows where it happened.`
  return { code: 'internal', message, kind: 'failed' }
}

export function report(error: unknown, args: string[]): void {
  const { code, message, kind } = failureOf(error)
  if (args.includes('--json') && code !== 'output-failed') printJson({ error: { code, message } })
  printError(message)
  process.exitCode = EXIT_CODES[kind]
}

export async function main(args: string[]): Promise<void> {
  try {
    if (args.length === 0) await (await import('./commands/welcome.ts')).run()
    else await program().parseAsync(args, { from: 'user' })
  } catch (error) {
    // Commander also throws after it has printed help or the version.
    if (!(error instanceof CommanderError && error.exitCode === 0)) report(error, args)
  }
}
