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

/** Runs the watcher as the daemon, which writes only to its log. It keeps running if the log cannot be written. */
export async function watchInBackground(config: string | undefined): Promise<void> {
  const { home } = new Workspace({})
  const log = (line: string): void => {
    try {
      writeDaemonLog(home, `${new Date().toISOString()} ${line}`)
    } catch {
      process.exitCode = 1
    }
  }
  const logError = ({ message }: Error): void => log(say('watch/error', { message }))
  process.on('uncaughtException', logError)
  await watch({ config, log, signal: untilSignal().signal }).catch(logError)
}
