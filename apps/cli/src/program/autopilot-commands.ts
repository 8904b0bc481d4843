import type { Command } from '@commander-js/extra-typings'
import { help } from '@forge/messages'
import { action, define, lazy } from './define.ts'

export function defineAutopilotCommands(forge: Command): void {
  define(forge, 'autopilot', ['forge autopilot on', 'forge autopilot off --all', 'forge autopilot status'])
    .addArgument(action('autopilot action', 'on', 'off', 'status'))
    .option('--all', help('autopilot --all'))
    .action(lazy(() => import('../commands/autopilot.ts')))

  define(forge, 'statusline', ['forge statusline', 'echo "$input" | forge statusline']).action(
    lazy(() => import('../commands/statusline.ts')),
  )

  // What the plugin calls.
  forge.command('reload-command', { hidden: true }).action(lazy(() => import('../commands/reload-command.ts')))
}
