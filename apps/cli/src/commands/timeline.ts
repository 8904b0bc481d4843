import { ForgeError } from '@forge/core'
import { exportTimeline, serveTimeline } from '@forge/timeline'
import { openInBrowser } from '../browser.ts'
import { stdout } from '../output/channel.ts'
import { counted } from '../output/format.ts'
import { plain, printResult, style } from '../output/print.ts'
import { PAGE_FILES } from '../package-files.ts'

interface Options {
  out?: string
  all?: boolean
  port?: string
  open: boolean
  runtime?: string
  json?: boolean
}

export async function run(session: string | undefined, options: Options): Promise<void> {
  const { out, all, port, runtime } = options
  const request = { session, runtime, pageFiles: PAGE_FILES }
  if (out !== undefined && port !== undefined)
    throw new ForgeError('bad-argument', 'A file needs no --port.', { kind: 'usage' })
  if (out !== undefined) {
    return printResult(await exportTimeline({ ...request, out, all }), options, ({ path, reloads }) => [
      `Wrote ${counted(reloads, 'reload')} to ${plain(path)}`,
    ])
  }
  const served = await serveTimeline({ ...request, port })
  printResult(served, options, ({ url }) => [
    `The timeline is at ${url}`,
    style.dim('Only this computer can open it. Ctrl+C ends it.'),
  ])
  if (options.open && (stdout.terminal || process.env.BROWSER)) openInBrowser(served.url)
}
