import { type ForgeError, forgeError } from '@forge/messages'

export function checkFailed(problem: string): ForgeError {
  return forgeError('check-failed', { problem })
}
