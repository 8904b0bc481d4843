import { type ForgeError, forgeError } from '@forge/messages'
import { hashOf, textIfReadable } from '@forge/system'

const FIRST_RANDOM_PORT = 32_768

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

/** A port on this machine that the system has chosen. */
function randomPortOf(endpoint: unknown): number | undefined {
  const port = Number(/^http:\/\/127\.0\.0\.1:(\d+)/.exec(`${endpoint}`)?.[1])
  return port >= FIRST_RANDOM_PORT ? port : undefined
}

/** Only Linux tells this without a connection, so elsewhere no port is known to be closed. */
function isClosed(port: number): boolean {
  const [v4, v6 = ''] = ['tcp', 'tcp6'].map((name) => textIfReadable(`/proc/net/${name}`))
  return v4 !== undefined && !new RegExp(`:${port.toString(16)} \\w+:0000 0A`, 'i').test(v4 + v6)
}

/** A local proxy that takes a random port at each start stays the same endpoint, once its old port has closed. */
export function isSameEndpoint(own: unknown, here: string | undefined): boolean {
  const [before, now] = [randomPortOf(own), randomPortOf(here)]
  return own === here || (!!before && !!now && `${own}`.replace(`:${before}`, `:${now}`) === here && isClosed(before))
}

/** The refusal of a run that would reach `here`, where the session's requests went to `own`. */
export function otherEndpoint(own: unknown, here: string | undefined, usual: string): ForgeError | undefined {
  if (isSameEndpoint(own, here)) return undefined
  const [ownShown, hereShown] = [shownEndpoint(own, usual), shownEndpoint(here, usual)]
  return forgeError('other-provider', { own: ownShown, here: hereShown, isAlike: ownShown === hereShown })
}
