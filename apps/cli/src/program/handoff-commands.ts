import { Argument, type Command } from '@commander-js/extra-typings'
import { define, defineOnSession, examplesText, lazy } from './define.ts'

export function defineHandoffCommands(forge: Command): void {
  const handoff = forge
    .command('handoff')
    .description('show, list, edit or request the note and summary')
    .addHelpText('after', examplesText(['forge handoff', 'forge handoff edit']))

  defineOnSession(handoff, {
    name: 'show',
    isDefault: true,
    description: 'show the current note and summary',
    examples: ['forge handoff', 'forge handoff --number 3'],
  })
    .option('--number <n>', 'show this version of the lineage instead')
    .action(lazy(() => import('../commands/handoff-show.ts')))

  defineOnSession(handoff, {
    name: 'list',
    description: 'list every version in the lineage',
    examples: ['forge handoff list'],
  }).action(lazy(() => import('../commands/handoff-list.ts')))

  defineOnSession(handoff, {
    name: 'edit',
    description: 'open them in $EDITOR, and store the result as a new version',
    examples: ['forge handoff edit', 'EDITOR="code --wait" forge handoff edit'],
  }).action(lazy(() => import('../commands/handoff-edit.ts')))

  defineOnSession(handoff, {
    name: 'request',
    description: "have the gate ask a running session's agent when its turn next ends",
    examples: ['forge handoff request'],
  }).action(lazy(() => import('../commands/handoff-request.ts')))

  define(forge, {
    name: 'red-lines',
    description: 'show or edit your standing rules',
    examples: ['forge red-lines', 'forge red-lines edit', 'forge red-lines edit --project'],
  })
    .addArgument(new Argument('[action]', 'left out, show').choices(['show', 'edit']))
    .option('--project', "edit this project's, and not your own")
    .action(lazy(() => import('../commands/red-lines.ts')))
}
