import type { InstallReport } from '@forge/core'
import { fields } from './format.ts'
import { plain } from './print.ts'

export function installLines({ changes }: InstallReport, words: { changed: string; unchanged: string }): string[] {
  return changes.flatMap(({ path, changed, events, backup }) => [
    `${changed ? words.changed : words.unchanged} ${plain(path)}`,
    ...fields([
      ['Events', changed && events.join(', ')],
      ['Backup', backup && plain(backup)],
    ]),
  ])
}
