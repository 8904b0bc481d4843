import type { Command } from '@commander-js/extra-typings'
import { help } from '@forge/messages'
import { action, define, defineOnSession, examplesText, lazy } from './define.ts'

export function defineHandoffCommands(forge: Command): void {
  const handoff = forge
    .command('handoff')
    .description(help('handoff'))
    .addHelpText('after', examplesText(['forge handoff', 'forge handoff edit']))

  defineOnSession(handoff, 'handoff show', ['forge handoff', 'forge handoff --number 3'])
    .option('--number <n>', help('handoff show --number'))
    .action(lazy(() => import('../commands/handoff-show.ts')))

  defineOnSession(handoff, 'handoff list', ['forge handoff list']).action(
    lazy(() => import('../commands/handoff-list.ts')),
  )

  defineOnSession(handoff, 'handoff edit', ['forge handoff edit', 'EDITOR="code --wait" forge handoff edit']).action(
    lazy(() => import('../commands/handoff-edit.ts')),
  )

  defineOnSession(handoff, 'handoff request', ['forge handoff request']).action(
    lazy(() => import('../commands/handoff-request.ts')),
  )

  define(forge, 'red-lines', ['forge red-lines', 'forge red-lines edit', 'forge red-lines edit --project'])
    .addArgument(action('red-lines action', 'show', 'edit'))
    .option('--project', help('red-lines --project'))
    .action(lazy(() => import('../commands/red-lines.ts')))
}
