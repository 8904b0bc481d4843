import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { port, requested } from '@forge/config'
import { isForgeError, recall, recallTurn, type SessionRequest, type Warning } from '@forge/core'
import { readConversation } from '@forge/core/apps'
import { forgeError, messageOf, warning } from '@forge/messages'
import { documentOf } from './document.ts'
import { liveState, overview, timeline } from './model/timeline.ts'

const HOST = '127.0.0.1'
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

export interface ServeRequest extends SessionRequest {
  port?: string
  pageFiles: string
}

interface Reply {
  status: number
  type: string
  body: string
}

function json(status: number, value: unknown): Reply {
  return { status, type: 'application/json', body: JSON.stringify(value) }
}

function refusal(status: number, problem: Warning): Reply {
  return json(status, { error: { code: problem.code, message: messageOf(problem, 'page') } })
}

/** Elsewhere a session may be named by its path, which a page must not be able to do. */
function lineageIn(query: URLSearchParams): string {
  const id = query.get('lineage') ?? ''
  if (!/^[^/\\.]+$/.test(id)) throw forgeError('bad-argument/lineage')
  return id
}

async function answer(
  { port: _, pageFiles, ...request }: ServeRequest,
  route: string,
  query: URLSearchParams,
): Promise<Reply> {
  switch (route) {
    case '':
      return { status: 200, type: 'text/html', body: documentOf(pageFiles) }
    case 'overview':
      return json(200, await overview(request, true))
    case 'timeline':
      return json(200, timeline(request, lineageIn(query)))
    case 'pulse':
      return json(200, liveState(request, query.has('lineage') ? lineageIn(query) : undefined))
    case 'recall': {
      const search = { query: query.get('query') ?? '', tools: query.has('tools'), limit: 30, budget: 30_000 }
      return json(200, await recall({ ...request, ...search, session: lineageIn(query) }))
    }
    case 'read': {
      const page = { at: query.get('at') ?? 'end', backward: query.has('backward'), tools: query.has('tools') }
      return json(200, await readConversation({ ...request, ...page, session: lineageIn(query) }))
    }
    case 'turn': {
      const [ref, from, to] = [query.get('ref') ?? '', query.get('from') ?? undefined, query.get('to') ?? undefined]
      return json(200, await recallTurn({ ...request, ref, from, to, budget: 50_000 }))
    }
    default:
      return refusal(404, warning('not-found'))
  }
}

async function handle(
  request: ServeRequest,
  token: Buffer,
  { method, url = '', headers, socket }: IncomingMessage,
): Promise<Reply> {
  // Another site can point its own name at this address, but cannot make the browser send another Host.
  if (![HOST, 'localhost'].some((name) => headers.host === `${name}:${socket.localPort}`))
    return refusal(403, warning('bad-host'))
  const [, given = '', route = '', query] = /^\/([^/?]*)\/([^?]*)\??(.*)$/s.exec(url) ?? []
  if (Buffer.byteLength(given) !== token.length || !timingSafeEqual(Buffer.from(given), token))
    return refusal(403, warning('bad-token'))
  if (method !== 'GET' && method !== 'HEAD') return refusal(405, warning('read-only'))
  return answer(request, route, new URLSearchParams(query)).catch((error: Error) =>
    isForgeError(error) ? refusal(400, error) : refusal(500, warning('internal', { detail: error.message })),
  )
}

/** Serves the page on loopback until the process ends. Its address holds a token, without which nothing is told. */
export async function serveTimeline(request: ServeRequest): Promise<{ url: string; warnings: Warning[] }> {
  const wanted = requested(port, '--port', request.port) ?? 0
  // A session that is not there is an error now, and not an empty page later.
  const { warnings } = await overview(request)
  const token = randomBytes(16).toString('hex')
  const server = createServer(async (incoming, response) => {
    const { status, type, body } = await handle(request, Buffer.from(token), incoming)
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body)
  })
  await once(server.listen(wanted, HOST), 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw forgeError('port-unusable', { port: wanted, code: `${cause.code}` }, cause)
  })
  return { url: `http://${HOST}:${(server.address() as AddressInfo).port}/${token}/`, warnings }
}
