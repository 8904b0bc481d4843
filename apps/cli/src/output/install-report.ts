import type { InstallReport } from '@forge/core'
import { fields } from './format.ts'
import { plain } from './print.ts'

const PLUGIN = { added: 'with it', removed: 'with it', present: 'there already', left: null }

export function installLines({ changes }: InstallReport, words: { changed: string; unchanged: string }): string[] {
  return changes.flatMap(({ path, changed, events, plugin, backup }) => [
    `${changed ? words.changed : words.unchanged} ${plain(path)}`,
    ...fields([
      ['Events', changed && events.join(', ')],
      ['Plugin', changed && PLUGIN[plugin]],
      ['Backup', backup && plain(backup)],
    ]),
  ])
}
