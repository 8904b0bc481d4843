import { type BackupProgress, backup } from '@forge/core'
import { stderr } from '../output/channel.ts'
import { bytes, counted, number } from '../output/format.ts'
import { plain, printResult } from '../output/print.ts'

/** One line that redraws itself at a terminal, and a line for every tenth in a log. */
function progressReporter(): (progress: BackupProgress) => void {
  const isTTY = stderr.terminal !== undefined
  let shown = -1
  return ({ files, totalFiles, bytes: copied, totalBytes }) => {
    const percent = files === totalFiles ? 100 : Math.min(99, Math.floor((copied / (totalBytes || 1)) * 100))
    const step = isTTY ? percent : Math.floor(percent / 10)
    if (step === shown) return
    shown = step
    const line = `Copying: ${percent}% (${number(files)} of ${counted(totalFiles, 'file')}, ${bytes(copied)})`
    stderr.write(isTTY ? `\r\x1b[K${line}${percent === 100 ? '\n' : ''}` : `${line}\n`)
  }
}

export async function run(options: { to?: string; dryRun?: boolean; runtime?: string; json?: boolean }): Promise<void> {
  const report = await backup({ ...options, onProgress: progressReporter() })
  printResult(report, options, ({ files, bytes: size, path }) => [
    `${options.dryRun ? 'Would copy' : 'Copied'} ${counted(files, 'file')} (${bytes(size)}) to ${plain(path)}`,
  ])
}
