import { type BackupProgress, backup } from '@forge/core'
import { say } from '@forge/messages'
import { bytes } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'

/** One line that redraws itself at a terminal, and a line for every tenth in a log. */
function progressReporter(): (progress: BackupProgress) => void {
  const isTTY = process.stderr.isTTY !== undefined
  let shown = -1
  return ({ files, totalFiles, bytes: copied, totalBytes }) => {
    const percent = files === totalFiles ? 100 : Math.min(99, Math.floor((copied / (totalBytes || 1)) * 100))
    const step = isTTY ? percent : Math.floor(percent / 10)
    if (step === shown) return
    shown = step
    const line = say('backup/progress', { percent, files, totalFiles, size: bytes(copied) })
    process.stderr.write(isTTY ? `\r\x1b[K${line}${percent === 100 ? '\n' : ''}` : `${line}\n`)
  }
}

export async function run(options: { to?: string; dryRun?: boolean; runtime?: string; json?: boolean }): Promise<void> {
  const report = await backup({ ...options, onProgress: progressReporter() })
  printResult(report, options, ({ files, bytes: size, path }) => [
    say('backup/done', { dryRun: options.dryRun, files, size: bytes(size), path: plain(path) }),
  ])
}
