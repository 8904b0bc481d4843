import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { type RedLines, redLines } from '@forge/core'
import { say } from '@forge/messages'
import { openInEditor } from '../editor.ts'
import { plain, printResult, style } from '../output/print.ts'

function lines({ user, project }: RedLines): string[] {
  const files = [user, project].filter(({ text }) => text?.trim())
  if (files.length === 0) return [say('red-lines/none')]
  return files.flatMap(({ path, text }) => ['', style.dim(plain(path)), plain(text?.trim() ?? '')]).slice(1)
}

export async function run(action: string | undefined, options: { project?: boolean; json?: boolean }): Promise<void> {
  if (action === 'edit') {
    const { path } = (await redLines())[options.project ? 'project' : 'user']
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(path, '', { flag: 'a', mode: 0o600 })
    openInEditor(path)
  }
  printResult(await redLines(), options, lines)
}
