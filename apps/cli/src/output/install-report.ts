import type { InstallReport } from '@forge/core'
import { fields } from './format.ts'
import { plain } from './print.ts'

const PLUGIN = { added: 'with it', removed: 'with it', present: 'there already', left: null }

export function installLines({ changes }: InstallReport, words: { changed: string; unchanged: string }): string[] {
  return changes.flatMap(({ path, changed, events, plugin, mcp, backup }) => [
    `${changed ? words.changed : words.unchanged} ${plain(path)}`,
    ...fields([
      ['Events', changed && events.join(', ')],
      ['Plugin', changed && PLUGIN[plugin]],
      ['MCP', mcp && `${mcp.registered ? (mcp.changed ? 'in' : 'already in') : 'out of'} ${plain(mcp.path)}`],
      ...[backup, mcp?.backup].map((copy): [string, string | null] => ['Backup', copy ? plain(copy) : null]),
    ]),
  ])
}
