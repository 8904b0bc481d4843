import { type ReloadReport, type ReloadRequest, status } from '@forge/core'
import { reloadInPane } from '@forge/watch'

/** A bundle of its own, so that an ordinary reload loads none of the watcher. */
export async function reloadAndSwitch(
  request: ReloadRequest,
  reload: (request: ReloadRequest) => Promise<ReloadReport>,
): Promise<ReloadReport> {
  const { session } = await status(request)
  return reloadInPane({ sessionId: session.id }, () => reload({ ...request, session: session.path }))
}
