import { logHookFailure } from '@forge/history'
import { isForgeError, systemCode } from '@forge/transcript'
import { Places } from '../places.ts'
import type { Environment } from '../request.ts'

/** Records why the hook did nothing, for `forge doctor` to show. */
export function logFailure(env: Environment, error: unknown): void {
  const code = isForgeError(error) ? error.code : (systemCode(error) ?? 'internal')
  const message = error instanceof Error ? error.message : String(error)
  // The hook's own folder may be gone, and no path depends on it here.
  logHookFailure(new Places({ env, cwd: '/' }).home, { code, message })
}
