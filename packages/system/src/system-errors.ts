import type { ForgeError } from '@forge/messages'
import { forgeError, isPhrase, messageOf, say } from '@forge/messages'

/** `ENOENT` and its like, when the error came from the operating system. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined
}

export function systemReason(error: unknown): string {
  const id = `system/${systemCode(error)}`
  return isPhrase(id) ? say(id) : messageOf(error)
}

/** Runs `work`, and gives what `instead` does if the operating system refuses it. Any other error goes on. */
export function onSystemError<T, F>(work: () => T, instead: (error: NodeJS.ErrnoException) => F): T | F {
  try {
    return work()
  } catch (error) {
    if (!systemCode(error)) throw error
    return instead(error as NodeJS.ErrnoException)
  }
}

export function unreadable(path: string, error: unknown): ForgeError {
  return forgeError('unreadable-file', { path, reason: systemReason(error) }, error)
}

/** Reads a file or a folder, or gives undefined when there is none. */
export function ifPresent<T>(path: string, read: () => T): T | undefined {
  return onSystemError(read, (error) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw unreadable(path, error)
    return undefined
  })
}
