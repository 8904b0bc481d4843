import { type Command, Option } from '@commander-js/extra-typings'
import { type Defined, define, lazy, RUNTIMES, withRuntime } from './define.ts'

function withScope(command: Defined): Command<[string | undefined], { json?: true; project?: true; dryRun?: true }> {
  return command
    .argument('[runtime]', `${RUNTIMES} (default: every one that is found)`)
    .option('--project', "this project's settings, and not your own")
    .option('--dry-run', 'show what would change, and write nothing')
}

export function defineSetupCommands(forge: Command): void {
  withRuntime(
    define(forge, {
      name: 'init',
      description: 'set Forge up: find the runtimes, ask a few questions, install and check',
      examples: [
        'forge init',
        'forge init --yes --autopilot',
        'forge init --yes --preset companion --red-line "Answer in Chinese."',
      ],
    }),
  )
    .option('-y, --yes', 'ask nothing; install, and do only what the other flags say')
    .addOption(
      new Option('--preset <name>', 'the defaults, or the settings for one long conversation').choices([
        'coding',
        'companion',
      ]),
    )
    .option('--autopilot', 'turn autopilot on in every project')
    .option('--allow-recall', 'let the agent use the read-only recall tools without asking')
    .option('--red-line <text>', 'add a standing rule; may be repeated', (line, earlier: string[] = []) => [
      ...earlier,
      line,
    ])
    .option('--dry-run', 'show what --yes would change, and write nothing')
    .action(lazy(() => import('../commands/init.ts')))
  withScope(
    define(forge, {
      name: 'install',
      description: "add the hook, the plugin and the MCP server to a runtime's settings",
      examples: ['forge install', 'forge install claude --project --dry-run'],
    }),
  )
    .option('--no-plugin', 'leave the plugin out, and so autopilot')
    .option('--no-mcp', 'register no MCP server; the plugin brings its own all the same')
    .action(lazy(() => import('../commands/install.ts')))
  withScope(
    define(forge, {
      name: 'uninstall',
      description: 'remove them again',
      examples: ['forge uninstall', 'forge uninstall claude --project'],
    }),
  ).action(lazy(() => import('../commands/uninstall.ts')))
  withRuntime(
    define(forge, {
      name: 'doctor',
      description: 'check the setup, and say how to mend it',
      examples: ['forge doctor'],
    }),
  ).action(lazy(() => import('../commands/doctor.ts')))
  define(forge, {
    name: 'config',
    description: 'show each setting and where it comes from',
    examples: ['forge config'],
  }).action(lazy(() => import('../commands/config.ts')))
}
