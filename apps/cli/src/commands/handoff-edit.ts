import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { editHandoff } from '@forge/core'
import { say } from '@forge/messages'
import { openInEditor } from '../editor.ts'
import { plain, printNotice, printResult } from '../output/print.ts'

export async function run(session: string | undefined, options: { runtime?: string; json?: boolean }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'forge-handoff-'))
  const path = join(folder, 'handoff.md')
  let isEdited = false
  const edit = (text: string): Uint8Array => {
    writeFileSync(path, text)
    try {
      openInEditor(path)
    } finally {
      isEdited = readFileSync(path, 'utf8') !== text
    }
    return readFileSync(path)
  }
  try {
    const result = await editHandoff({ session, runtime: options.runtime, edit })
    isEdited = false
    printResult(result, options, ({ handoff }) => [
      handoff ? say('handoff/stored', { path: plain(handoff.path) }) : say('handoff/unchanged'),
    ])
  } catch (error) {
    if (isEdited) printNotice(say('handoff/text-kept', { path }))
    throw error
  } finally {
    if (!isEdited) rmSync(folder, { recursive: true, force: true })
  }
}
