import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { editHandoff } from '@forge/core'
import { openInEditor } from '../editor.ts'
import { plain, printResult } from '../output/print.ts'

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
      handoff ? `Stored as a new version: ${plain(handoff.path)}` : 'Nothing was changed.',
    ])
  } catch (error) {
    if (isEdited && error instanceof Error) error.message += ` Your text is still in ${path}`
    throw error
  } finally {
    if (!isEdited) rmSync(folder, { recursive: true, force: true })
  }
}
