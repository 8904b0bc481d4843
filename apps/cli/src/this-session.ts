import { type SessionRef, status } from '@forge/core'

/** A bundle of its own, since finding a session takes more code than a status line has time to load. */
export async function thisSession(): Promise<SessionRef> {
  return (await status()).session
}
