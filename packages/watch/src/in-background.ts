import { Workspace } from '@forge/config'
import { say } from '@forge/messages'
import { writeDaemonLog } from './logs.ts'
import { watch } from './watcher.ts'

/** Aborts when the process is told to end, so that it can first end what it has started. */
export function untilSignal(): AbortController {
  const stopping = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => stopping.abort())
  return stopping
}

/** The watcher with nobody to tell but its log. A full disk costs the line, and not the daemon. */
export async function watchInBackground(config: string | undefined): Promise<void> {
  const { home } = new Workspace({})
  const log = (line: string): void => {
    try {
      writeDaemonLog(home, `${new Date().toISOString()} ${line}`)
    } catch {
      process.exitCode = 1
    }
  }
  process.on('uncaughtException', (error) => log(say('watch/error', { message: error.message })))
  await watch({ config, log, signal: untilSignal().signal }).catch((error: Error) =>
    log(say('watch/error', { message: error.message })),
  )
}
