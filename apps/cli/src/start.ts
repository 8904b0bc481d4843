import { join } from 'node:path'
import { launch } from '@forge/launch'

function load<Exports>(bundle: string): Exports {
  return launch<Exports>(join(__dirname, bundle), require)
}

/** The status line and the mod call these so often that they go round the argument parser. */
const FREQUENT = ['statusline', 'mod']

export function start(args: string[]): void {
  const main = (): typeof import('./main.ts') => load('main.cjs')
  // When stderr fails, there is nowhere left to say so.
  process.stderr.on('error', () => undefined)
  process.stdout.on('error', (error) => main().reportOutputError(error))
  if (!FREQUENT.includes(args.join(' '))) return void main().main(args)
  load<typeof import('./commands/statusline.ts')>(`commands/${args[0]}.cjs`)
    .run({})
    .catch((error) => main().report(error, args))
}
