import { Argument, type Command } from '@commander-js/extra-typings'
import { define, defineOnSession, examplesText, lazy, withRuntime } from './define.ts'

export function defineMemoryCommands(forge: Command): void {
  withRuntime(
    define(forge, {
      name: 'recall',
      description: 'search everything that was said in a lineage',
      examples: [
        'forge recall rounding accountant',
        'forge recall --tools ENOENT',
        'forge recall -- --force',
        'forge recall --show 3f2a91c0:1k9x',
      ],
    }),
  )
    .argument('[words...]', 'all must be in one message, in any letter case')
    .option(
      '--session <session>',
      "any session of the lineage (default: the one this runs in, else this project's latest)",
    )
    .option('--tools', 'also search tool calls and their output')
    .option('--limit <count>', 'the most hits (default: 10)')
    .option('--budget <chars>', 'the most characters (default: 8000, and 200000 with --show)')
    .option('--show <ref>', 'print the turn of a hit word for word')
    .option('--from <chars>', 'with --show, begin this far into the turn')
    .action(lazy(() => import('../commands/recall.ts')))

  defineOnSession(forge, {
    name: 'timeline',
    description: 'open a page of every reload, with its note and summary',
    examples: ['forge timeline', 'forge timeline --out diary.html'],
  })
    .option('--out <file>', "write this lineage's page as one HTML file, and exit")
    .option('--all', 'with --out, put every lineage in it')
    .option('--port <number>', 'listen on this port (default: any free one)')
    .option('--no-open', 'print the address, and start no browser')
    .action(lazy(() => import('../commands/timeline.ts')))

  defineOnSession(forge, {
    name: 'history',
    description: "show a lineage's reloads in the terminal",
    examples: ['forge history', 'forge history --json'],
  })
    .option('--all', 'every one, and not only the latest 20')
    .action(lazy(() => import('../commands/history.ts')))

  define(forge, {
    name: 'archive',
    description: 'show the space that archived sessions take, or prune them',
    examples: ['forge archive', 'forge archive prune --older-than 1y --dry-run'],
  })
    .addArgument(new Argument('[action]', 'left out, show the space').choices(['prune']))
    .option('--older-than <age>', 'such as 90d, 12w or 1y; what the runtime has deleted is then gone for good')
    .option('--dry-run', 'show what would be removed, and remove nothing')
    .action(lazy(() => import('../commands/archive.ts')))

  withRuntime(forge.command('mcp'))
    .description('offer recall and the handoff to an agent, over stdio')
    .addHelpText('after', examplesText(['claude mcp add forge-reload -- forge mcp']))
    .action(lazy(() => import('../commands/mcp.ts')))
}
