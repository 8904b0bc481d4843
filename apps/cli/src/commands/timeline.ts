import { forgeError, say } from '@forge/messages'
import { exportTimeline, serveTimeline } from '@forge/timeline'
import open from 'open'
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
  if (out !== undefined && port !== undefined) throw forgeError('bad-argument/port')
  if (out !== undefined) {
    return printResult(await exportTimeline({ ...request, out, all }), options, ({ path, reloads }) => [
      say('timeline/written', { reloads, path: plain(path) }),
    ])
  }
  const served = await serveTimeline({ ...request, port })
  printResult(served, options, ({ url }) => [say('timeline/address', { url }), style.dim(say('timeline/local'))])
  const { BROWSER } = process.env
  if (!options.open || !(process.stdout.isTTY || BROWSER)) return
  // The address has been printed, so a browser that does not start costs nothing.
  await open(served.url, BROWSER ? { app: { name: BROWSER } } : {}).catch(() => undefined)
}
