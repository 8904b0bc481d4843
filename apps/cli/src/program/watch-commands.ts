import { Argument, type Command } from '@commander-js/extra-typings'
import { define, examplesText, lazy } from './define.ts'

const CONFIG = ['--config <file>', "also read an earlier watcher's flat config.toml"] as const

function defineCron(forge: Command): void {
  const cron = forge
    .command('cron')
    .description('run claude -p in this project at an interval')
    .addHelpText('after', examplesText(['forge cron setup 2h', 'forge cron status --all']))

  define(cron, {
    name: 'setup',
    description: 'schedule it',
    examples: ['forge cron setup 2h --prompt "Go on with TODO.md"'],
  })
    .argument('[interval]', 'such as 15m, 2h or 1d (default: 30m)')
    .option('--prompt <text>', 'what to send (default: watch.milestone_command_text)')
    .action(async (interval, options) => (await import('../commands/cron.ts')).setUp(interval, options))
  define(cron, {
    name: 'status',
    isDefault: true,
    description: 'show it',
    examples: ['forge cron status --all'],
  })
    .option('--all', "every project's")
    .action(async (options) => (await import('../commands/cron.ts')).status(options))
  define(cron, {
    name: 'remove',
    description: 'remove it',
    examples: ['forge cron remove'],
  })
    .option('--all', "every project's")
    .action(async (options) => (await import('../commands/cron.ts')).remove(options))
  // What the scheduler calls.
  cron.command('run <record>', { hidden: true }).action(async (path) => (await import('../commands/cron.ts')).run(path))
}

export function defineWatchCommands(forge: Command): void {
  define(forge, {
    name: 'watch',
    description: 'answer agents that wait in tmux or WezTerm',
    examples: [
      'forge watch --once',
      'forge watch --dry-run',
      'forge watch on && forge daemon start',
      'forge watch --pane %3',
    ],
  })
    .addArgument(
      new Argument('[action]', 'turn answering on or off for this project; left out, watch now').choices([
        'on',
        'off',
        'status',
      ]),
    )
    .option('--all', 'for every project')
    .option('--once', 'show what each pane is doing, and exit')
    .option('--dry-run', 'ask the decider about every pane, and type nothing')
    .option('--pane <ids>', 'answer in these panes alone, such as 3,4', (ids, earlier: string[] = []) => [
      ...earlier,
      ...ids.split(','),
    ])
    .option(...CONFIG)
    .action(lazy(() => import('../commands/watch.ts')))

  define(forge, {
    name: 'daemon',
    description: 'run the watcher in the background',
    examples: ['forge daemon start', 'forge daemon logs', 'forge daemon reset --pane 3'],
  })
    .addArgument(
      new Argument('[action]', 'left out, status; reset lifts the killswitches').choices([
        'start',
        'stop',
        'status',
        'logs',
        'reset',
      ]),
    )
    .option('--pane <id>', "with reset, lift this pane's killswitches alone")
    .option(...CONFIG)
    .action(lazy(() => import('../commands/daemon.ts')))

  define(forge, {
    name: 'milestone',
    description: 'send a pane one command again each time its agent stops',
    examples: ['forge milestone on --pane 3 --command "Go on with the next item"', 'forge milestone status'],
  })
    .addArgument(new Argument('[action]', 'left out, status').choices(['on', 'off', 'status']))
    .option('--pane <id>', 'the pane (default: the one this runs in)')
    .option('--command <text>', 'what to send (default: watch.milestone_command_text)')
    .option(...CONFIG)
    .action(lazy(() => import('../commands/milestone.ts')))

  defineCron(forge)
}
