import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { reload } from '@forge/core'
import { outline } from '../demo/outline.ts'
import { setStage } from '../demo/stage.ts'
import { printResult, style } from '../output/print.ts'
import { reloadFields } from '../output/reload-report.ts'

const RETAIN = '1.5k'

export async function run(options: { keep?: boolean; json?: boolean }): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'forge-demo-')))
  try {
    const report = await reload({ ...setStage(folder), retain: RETAIN })
    const before = readFileSync(report.source.path, 'utf8')
    const after = readFileSync(report.session.path, 'utf8')
    printResult(report, options, () => [
      style.bold('Before: a sample session, in a temporary folder'),
      '',
      ...outline(before, after),
      '',
      style.bold(`$ forge reload --retain ${RETAIN} --inject handoff.md`),
      '',
      ...reloadFields(report),
      '',
      style.bold('After: the new session'),
      '',
      ...outline(after, after),
      '',
      options.keep ? `The files are in ${folder}` : 'The folder is gone again; --keep leaves it.',
      'To see the same for a session of your own, run "forge reload --dry-run" in its project.',
    ])
  } finally {
    if (!options.keep) rmSync(folder, { recursive: true, force: true })
  }
}
