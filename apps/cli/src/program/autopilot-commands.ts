import { Argument, type Command } from 'commander'
import { define } from './define.ts'

export function defineAutopilotCommands(forge: Command): void {
  define(forge, {
    name: 'autopilot',
    description: 'hand off and reload with nobody there',
    examples: ['forge autopilot on', 'forge autopilot off --all', 'forge autopilot status'],
    load: () => import('../commands/autopilot.ts'),
  })
    .addArgument(new Argument('[action]', 'left out, status').choices(['on', 'off', 'status']))
    .option('--all', 'for every project, and not only this one')

  define(forge, {
    name: 'statusline',
    description: "print the gauge in one line, from a status line's input on stdin",
    examples: ['forge statusline', 'echo "$input" | forge statusline'],
    load: () => import('../commands/statusline.ts'),
  })

  // What the plugin calls.
  forge.command('mod', { hidden: true }).action(async () => (await import('../commands/mod.ts')).run())
  forge
    .command('reload-command', { hidden: true })
    .action(async () => (await import('../commands/reload-command.ts')).run())
}
