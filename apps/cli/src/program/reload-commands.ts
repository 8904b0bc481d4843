import { type Command, Option } from '@commander-js/extra-typings'
import { define, defineOnSession, lazy, withRuntime } from './define.ts'

export function defineReloadCommands(forge: Command): void {
  defineOnSession(forge, {
    name: 'reload',
    description: 'make a new session of a handoff and the latest turns, word for word',
    examples: [
      'forge reload --dry-run',
      'forge reload --ask --resume',
      'forge reload 3f2a91c0 --retain 45k --inject handoff.md',
    ],
  })
    .option('--retain <tokens>', 'how much to keep, such as 45000 or 45k (default: 100000, or what leaves room)')
    .addOption(new Option('--ask', 'have the agent write the handoff now').conflicts(['inject', 'handoff']))
    .option('--inject <file>', 'use this text file as the handoff')
    .option('--no-handoff', 'go on without a handoff')
    .option('--squash-tools [chars]', 'shorten longer tool output to its start and end (default: 16000)')
    .option('--skip-markers <a,b>', 'never cut at a message that holds one of these texts')
    .option('--thinking <auto|keep|drop>', 'what to do with thinking blocks (default: auto)')
    .option('--force', 'reload a session that already has a successor')
    .option('--dry-run', 'show what would happen; write nothing and ask nobody')
    .addOption(
      new Option('--switch', 'type the switch into the tmux or WezTerm pane that has the session open').conflicts([
        'dryRun',
        'resume',
      ]),
    )
    .addOption(new Option('--resume', 'go straight into the new session').conflicts(['dryRun', 'json']))
    .action(lazy(() => import('../commands/reload.ts')))

  defineOnSession(
    forge,
    {
      name: 'continue',
      description: "resume the newest session of this project's lineage",
      examples: ['forge continue', 'forge continue 3f2a91c0 --dry-run'],
    },
    'any session of another lineage',
  )
    .option('--dry-run', 'print the command, and do not run it')
    .action(lazy(() => import('../commands/continue.ts')))

  defineOnSession(forge, {
    name: 'status',
    description: 'show how full a session is',
    examples: ['forge status', 'forge status 3f2a91c0 --json'],
  }).action(lazy(() => import('../commands/status.ts')))

  withRuntime(
    define(forge, {
      name: 'sessions',
      description: "list this project's sessions",
      examples: ['forge sessions', 'forge sessions --all --limit 50'],
    }),
  )
    .option('--all', "list every project's")
    .option('--limit <count>', 'list this many (default: 20)')
    .action(lazy(() => import('../commands/sessions.ts')))

  withRuntime(
    define(forge, {
      name: 'backup',
      description: 'make a dated copy of all sessions',
      examples: ['forge backup', 'forge backup --to ~/backups'],
    }),
  )
    .option('--to <folder>', 'put it in this folder (default: backups in $FORGE_HOME)')
    .option('--dry-run', 'show what would be copied, and write nothing')
    .action(lazy(() => import('../commands/backup.ts')))

  define(forge, {
    name: 'demo',
    description: 'reload a sample session in a temporary folder',
    examples: ['forge demo', 'forge demo --keep'],
  })
    .option('--keep', 'leave the folder to look into')
    .action(lazy(() => import('../commands/demo.ts')))
}
