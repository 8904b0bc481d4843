import { type ForgeError, forgeError } from '@forge/messages'
import { hashOf } from '@forge/system'

/** Names an API's address in a way that can be stored. It may hold a key, so all but its origin is hashed or left out. */
export function endpointOf(address: unknown): string | undefined {
  const text = typeof address === 'string' ? address.trim() : ''
  if (!URL.canParse(text)) return text ? `#${hashOf(text)}` : undefined
  const { origin, pathname } = new URL(text)
  const path = pathname.replace(/\/+$/, '')
  return origin.replace(/\/\/(localhost|\[::1\])(?=:|$)/, '//127.0.0.1') + (path && `/…#${hashOf(path)}`)
}

/** `usual` names the endpoint that the runtime has by default. */
export function shownEndpoint(endpoint: unknown, usual: string): string {
  return `${endpoint ?? usual}`.replace(/(?<=.)#.*/, '')
}

/** The refusal of a run that would reach `here`, where the session's requests went to `own`. */
export function otherEndpoint(own: unknown, here: string | undefined, usual: string): ForgeError | undefined {
  if (own === here) return undefined
  const [ownShown, hereShown] = [shownEndpoint(own, usual), shownEndpoint(here, usual)]
  return forgeError('other-provider', { own: ownShown, here: hereShown, isAlike: ownShown === hereShown })
}
