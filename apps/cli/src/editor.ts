import { forgeError, say } from '@forge/messages'
import spawn from 'cross-spawn'

const FALLBACKS = process.platform === 'win32' ? ['notepad'] : ['sensible-editor', 'nano', 'vim', 'vi']

/** `$EDITOR` may hold arguments, as in `code --wait`, so a shell reads it. The path is never part of that text. */
function runChosen(editor: string, path: string): ReturnType<typeof spawn.sync> {
  if (process.platform !== 'win32')
    return spawn.sync('/bin/sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' })
  const env = { ...process.env, FORGE_EDITED_FILE: path }
  return spawn.sync(`${editor} "%FORGE_EDITED_FILE%"`, { stdio: 'inherit', shell: true, env })
}

/** Opens a file in the user's editor, and returns when that has closed. */
export function openInEditor(path: string): void {
  const chosen = process.env.VISUAL || process.env.EDITOR
  if (!chosen && !process.stdin.isTTY) throw forgeError('no-editor/no-terminal')
  for (const editor of chosen ? [chosen] : FALLBACKS) {
    const { status, error } = chosen ? runChosen(editor, path) : spawn.sync(editor, [path], { stdio: 'inherit' })
    if (status === 0) return
    if (!error) throw forgeError('editor-failed', { editor, status: status ?? say('exit/signal') })
  }
  throw forgeError('no-editor')
}
