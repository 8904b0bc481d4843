import { Workspace } from '@forge/config'
import { Forge, locateNewest, type SessionRequest } from '@forge/sessions'
import type { JsonObject } from '@forge/system'

/** The file of the session that has called an MCP tool. The server's environment tells only the one it began with. */
export function sessionOfCaller(meta: JsonObject): string | undefined {
  for (const runtime of new Workspace({}).runtimes) {
    const id = runtime.callerIn?.(meta)
    const path = id && runtime.find(id)[0]?.path
    if (path) return path
  }
  return undefined
}

/** The file of a session's newest successor, or of the session itself if it has none. */
export function newestSession(request: SessionRequest): string {
  return locateNewest(new Forge(request), request.session).path
}
