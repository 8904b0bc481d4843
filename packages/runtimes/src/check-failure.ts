import { ForgeError } from '@forge/messages'

export function failure(problem: string): ForgeError {
  return new ForgeError(
    'check-failed',
    `The new session failed a check, so nothing was written: ${problem}. ` +
      'A smaller --retain may leave the damaged rows out. Please report this.',
  )
}
