import { Command, Option } from 'commander'
import { version } from '../../../package.json'

const SESSION = "an id, a unique prefix or a path (default: the session this runs in, else this project's latest)"

/** Each command is a bundle of its own, which is loaded only when it runs. */
function define(
  parent: Command,
  usage: string,
  description: string,
  examples: string[],
  load: () => Promise<{ run: (...args: never[]) => Promise<void> }>,
): Command {
  return parent
    .command(usage)
    .description(description)
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`)
    .action(async (...args: unknown[]) => (await load()).run(...(args as never[])))
}

function defineReload(forge: Command): void {
  const examples = [
    'forge reload --dry-run',
    'forge reload --retain 45k --inject handoff.md --resume',
    'forge reload 3f2a91c0 --no-handoff --squash-tools',
  ]
  const description = 'make a new session of a handoff and the latest turns, word for word'
  define(forge, 'reload', description, examples, () => import('./commands/reload.ts'))
    .argument('[session]', SESSION)
    .option('--retain <tokens>', 'how much to keep, such as 45000 or 45k (default: 100000, or what leaves room)')
    .option('--inject <file>', 'use this text file as the handoff')
    .option('--no-handoff', 'go on without a handoff')
    .option('--squash-tools [chars]', 'shorten longer tool output to its start and end (default: 16000)')
    .option('--skip-markers <a,b>', 'never cut at a message that holds one of these texts')
    .option('--thinking <auto|keep|drop>', 'what to do with thinking blocks (default: auto)')
    .option('--force', 'reload a session that already has a successor')
    .option('--dry-run', 'show what would happen, and write nothing')
    .addOption(new Option('--resume', 'go straight into the new session').conflicts(['dryRun', 'json']))
}

export function program(): Command {
  const forge = new Command('forge')
    .description('Lets a conversation with a coding agent outlive its context window.')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })

  defineReload(forge)
  define(
    forge,
    'continue',
    "resume the newest session of this project's lineage",
    ['forge continue', 'forge continue 3f2a91c0 --dry-run'],
    () => import('./commands/continue.ts'),
  )
    .argument('[session]', 'any session of another lineage')
    .option('--dry-run', 'print the command, and do not run it')
  define(
    forge,
    'status',
    'show how full a session is',
    ['forge status', 'forge status 3f2a91c0 --json'],
    () => import('./commands/status.ts'),
  ).argument('[session]', SESSION)
  define(
    forge,
    'sessions',
    "list this project's sessions",
    ['forge sessions', 'forge sessions --all --limit 50'],
    () => import('./commands/sessions.ts'),
  )
    .option('--all', "list every project's")
    .option('--limit <count>', 'list this many (default: 20)')
  define(
    forge,
    'history',
    "list the reloads of a session's lineage",
    ['forge history', 'forge history --json'],
    () => import('./commands/history.ts'),
  ).argument('[session]', SESSION)
  define(
    forge,
    'backup',
    'make a dated copy of all sessions',
    ['forge backup', 'forge backup --to ~/backups'],
    () => import('./commands/backup.ts'),
  )
    .option('--to <folder>', 'put it in this folder (default: backups in $FORGE_HOME)')
    .option('--dry-run', 'show what would be copied, and write nothing')
  define(
    forge,
    'demo',
    'reload a sample session in a temporary folder',
    ['forge demo', 'forge demo --keep'],
    () => import('./commands/demo.ts'),
  ).option('--keep', 'leave the folder to look into')

  for (const command of forge.commands) command.option('--json', 'print one JSON object')
  return forge
}
