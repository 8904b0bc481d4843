import { join } from 'node:path'
import { launch } from '@forge/launch'

function load<Exports>(bundle: string): Exports {
  return launch<Exports>(join(__dirname, bundle), require)
}

export function start(args: string[]): void {
  const main = (): typeof import('./main.ts') => load('main.cjs')
  if (args.join(' ') !== 'statusline') return void main().main(args)
  // A status line is redrawn so often that it goes round the argument parser.
  load<typeof import('./commands/statusline.ts')>('commands/statusline.cjs')
    .run({})
    .catch((error) => main().report(error, args))
}
