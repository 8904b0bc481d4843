import { Argument, type Command } from '@commander-js/extra-typings'
import { define, lazy } from './define.ts'

export function defineAutopilotCommands(forge: Command): void {
  define(forge, {
    name: 'autopilot',
    description: 'hand off and reload with nobody there',
    examples: ['forge autopilot on', 'forge autopilot off --all', 'forge autopilot status'],
  })
    .addArgument(new Argument('[action]', 'left out, status').choices(['on', 'off', 'status']))
    .option('--all', 'for every project, and not only this one')
    .action(lazy(() => import('../commands/autopilot.ts')))

  define(forge, {
    name: 'statusline',
    description: "print the gauge in one line, from a status line's input on stdin",
    examples: ['forge statusline', 'echo "$input" | forge statusline'],
  }).action(lazy(() => import('../commands/statusline.ts')))

  // What the plugin calls.
  forge.command('mod', { hidden: true }).action(lazy(() => import('../commands/mod.ts')))
  forge.command('reload-command', { hidden: true }).action(lazy(() => import('../commands/reload-command.ts')))
}
