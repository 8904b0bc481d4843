import { Forge } from '../forge.ts'
import { Places } from '../places.ts'
import type { SessionRequest, Surroundings } from '../request.ts'
import { locateNewest } from './find.ts'

/** The file of the session that the parent process has open now. A server's environment tells only the one it began with. */
export function sessionOfParent(request: Surroundings = {}): string | undefined {
  for (const runtime of new Places(request).runtimes) {
    const live = runtime.liveSessions?.().find(({ processId }) => processId === process.ppid)
    if (live) return runtime.find(live.sessionId)[0]?.path
  }
  return undefined
}

/** The file of the session that stands for a named one today. */
export function newestSession(request: SessionRequest): string {
  return locateNewest(new Forge(request), request.session).path
}
