import type { Command } from '@commander-js/extra-typings'
import { help } from '@forge/messages'
import { action, define, lazy, withRuntime } from './define.ts'

export function defineStoreCommands(forge: Command): void {
  define(forge, 'archive', [
    'forge archive',
    'forge archive verify --mend',
    'forge archive prune --older-than 1y --dry-run',
  ])
    .addArgument(action('archive action', 'verify', 'sync', 'prune'))
    .option('--mend', help('archive --mend'))
    .option('--backup <folder>', help('archive --backup'))
    .option('--pending', help('archive --pending'))
    .option('--older-than <age>', help('archive --older-than'))
    .option('--dry-run', help('archive --dry-run'))
    .action(lazy(() => import('../commands/archive.ts')))

  withRuntime(define(forge, 'backup', ['forge backup', 'forge backup --to ~/backups']))
    .option('--to <folder>', help('backup --to'))
    .option('--dry-run', help('backup --dry-run'))
    .action(lazy(() => import('../commands/backup.ts')))

  withRuntime(
    define(forge, 'restore', ['forge restore ~/backups/sessions-2027-01-04-093000 --map /home/old/shop=/work/shop']),
  )
    .argument('<path>', help('restore path'))
    .option('--map <old=new>', help('restore --map'), (move: string, earlier: string[] = []) => [...earlier, move])
    .action(lazy(() => import('../commands/restore.ts')))

  define(forge, 'relocate', ['forge relocate ~/old-name', 'forge relocate ~/code /work/code'])
    .argument('<old>', help('relocate old'))
    .argument('[new]', help('relocate new'))
    .action(lazy(() => import('../commands/relocate.ts')))
}
