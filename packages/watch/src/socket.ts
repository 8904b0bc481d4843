import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Socket } from 'node:net'
import type { Config } from '@forge/config'
import type { DaemonRecord } from '@forge/history'
import { parseObject } from '@forge/system'
import * as z from 'zod/mini'

const LARGEST_MESSAGE = 128 * 1024
const PATIENCE_MS = 2000
const MORE_PORTS = 10

const Message = z.object({
  token: z.string(),
  kind: z.string(),
  pane: z.object({
    terminal: z.enum(['tmux', 'wezterm']),
    socket: z.string(),
    server: z.string(),
    id: z.string().check(z.regex(/^%?\d+$/)),
  }),
  sessionId: z.string(),
  path: z.string(),
  project: z.string(),
  processId: z.optional(z.string()),
  tool: z.optional(z.string()),
  subject: z.optional(z.string()),
  error: z.optional(z.string()),
  errorText: z.optional(z.string()),
  lastReply: z.optional(z.string()),
  jobs: z.catch(z.array(z.object({ schedule: z.string(), recurring: z.boolean(), prompt: z.string() })), []),
})
export type Message = z.infer<typeof Message>

function isSame(a: string, b: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(a), digest(b))
}

/** One line a connection, of bounded size and within bounded time. Nothing is ever sent back. */
function serve(socket: Socket, token: string, onMessage: (message: Message) => void): void {
  let received = Buffer.alloc(0)
  const timer = setTimeout(() => socket.destroy(), PATIENCE_MS)
  socket.on('error', () => undefined).on('close', () => clearTimeout(timer))
  socket.on('data', (chunk) => {
    received = Buffer.concat([received, chunk])
    const end = received.indexOf('\n')
    if (end < 0 && received.length <= LARGEST_MESSAGE) return
    socket.destroy()
    const { data } = Message.safeParse(
      end >= 0 && end <= LARGEST_MESSAGE ? parseObject(received.toString('utf8', 0, end)) : undefined,
    )
    if (data && isSame(data.token, token)) onMessage(data)
  })
}

/** Takes the configured port, or the first free one of the next ten. Undefined when none is. */
export async function listen(
  config: Config,
  onMessage: (message: Message) => void,
  signal: AbortSignal,
): Promise<DaemonRecord['address']> {
  const host = config['watch.socket_host']
  const token = config['watch.socket_token'] || randomBytes(24).toString('hex')
  for (let offset = 0; offset <= MORE_PORTS; offset++) {
    const server = createServer((socket) => serve(socket, token, onMessage))
    server.maxConnections = 200
    const listening = once(server.listen(config['watch.socket_port'] + offset, host), 'listening')
    if (!(await listening.catch(() => undefined))) continue
    signal.addEventListener('abort', () => server.close())
    return { host, port: (server.address() as { port: number }).port, token }
  }
  return undefined
}
