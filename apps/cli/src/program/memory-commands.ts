import type { Command } from '@commander-js/extra-typings'
import { help } from '@forge/messages'
import { define, defineOnSession, examplesText, lazy, withRuntime } from './define.ts'

export function defineMemoryCommands(forge: Command): void {
  withRuntime(
    define(forge, 'recall', [
      'forge recall rounding accountant',
      'forge recall --tools ENOENT',
      'forge recall -- --force',
      'forge recall --show 3f2a91c0:1k9x',
    ]),
  )
    .argument('[words...]', help('recall words'))
    .option('--session <session>', help('recall --session'))
    .option('--tools', help('recall --tools'))
    .option('--limit <count>', help('recall --limit'))
    .option('--budget <chars>', help('recall --budget'))
    .option('--show <ref>', help('recall --show'))
    .option('--from <chars>', help('recall --from'))
    .action(lazy(() => import('../commands/recall.ts')))

  defineOnSession(forge, 'timeline', ['forge timeline', 'forge timeline --out diary.html'])
    .option('--out <file>', help('timeline --out'))
    .option('--all', help('timeline --all'))
    .option('--port <number>', help('timeline --port'))
    .option('--no-open', help('timeline --no-open'))
    .action(lazy(() => import('../commands/timeline.ts')))

  defineOnSession(forge, 'history', ['forge history', 'forge history --json'])
    .option('--all', help('history --all'))
    .action(lazy(() => import('../commands/history.ts')))

  withRuntime(forge.command('mcp'))
    .description(help('mcp'))
    .addHelpText('after', examplesText(['claude mcp add forge-reload -- forge mcp']))
    .action(lazy(() => import('../commands/mcp.ts')))
}
