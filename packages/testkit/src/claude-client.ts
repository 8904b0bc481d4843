import { spawn, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { type MockReply, type MockRequest, startMock } from './mock-anthropic.ts'
import type { Scratch } from './scratch.ts'
import type { Row } from './transcript.ts'

const WRAPPER = fileURLToPath(new URL('../clients/node_modules/@anthropic-ai/claude-code', import.meta.url))
const DUMMY_KEY = 'dummy-key-for-the-local-mock'

/** The pinned Claude Code from npm. One that the developer has installed is never used. */
export function claudeBinary(): string | undefined {
  if (!existsSync(WRAPPER)) return undefined
  const name = process.platform === 'win32' ? 'claude.exe' : 'claude'
  const path = join(realpathSync(WRAPPER), '..', `claude-code-${process.platform}-${process.arch}`, name)
  return existsSync(path) ? path : undefined
}

/** Why tests with the real client must be skipped here, if they must. In CI that is a failure. */
export function clientProblem(): string | undefined {
  const addresses = Object.values(networkInterfaces()).flat()
  const problems: [boolean, string][] = [
    [!claudeBinary(), 'Claude Code is not installed for this platform'],
    [spawnSync('tmux', ['-V']).status !== 0, 'tmux is not installed'],
    [
      process.platform === 'linux' && Boolean(process.env.CI) && addresses.some((address) => !address?.internal),
      'the network is not private',
    ],
  ]
  const problem = problems.find(([holds]) => holds)?.[1]
  if (problem && process.env.CI) throw new Error(`Real-client tests cannot run: ${problem}.`)
  return problem
}

/** Sets up a scratch home for the client, and returns the environment in which `claude` talks to `url`. */
export function claudeEnvironment(scratch: Scratch, url: string): Record<string, string> {
  const bin = join(scratch.home, 'bin')
  if (!existsSync(join(bin, 'claude'))) {
    mkdirSync(bin, { recursive: true })
    symlinkSync(claudeBinary() ?? 'not-installed', join(bin, 'claude'))
    const firstRunAnswers = {
      hasCompletedOnboarding: true,
      theme: 'dark',
      hasSeenAutoDefaultNudge: true,
      hasResetAutoModeOptInForDefaultOffer: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [scratch.cwd]: { hasTrustDialogAccepted: true } },
    }
    scratch.write(join(scratch.claudeHome, '.claude.json'), JSON.stringify(firstRunAnswers))
  }
  const temporary = join(scratch.home, 'tmp')
  return {
    ...scratch.env,
    PATH: bin + delimiter + scratch.env.PATH,
    SHELL: '/bin/bash',
    CLAUDE_CONFIG_DIR: scratch.claudeHome,
    CLAUDE_CODE_TMPDIR: temporary,
    XDG_RUNTIME_DIR: temporary,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    DISABLE_AUTOUPDATER: '1',
  }
}

export interface ClaudeRun {
  code: number | null
  stderr: string
  events: Row[]
  /** The client's account of itself at the start: `model`, `cwd`, `permissionMode`, `session_id`. */
  init: Row
  requests: MockRequest[]
  main: MockRequest[]
  compacted: boolean
}

export interface ClaudeOptions {
  args?: string[]
  /** Each is sent when the one before has been answered. */
  turns: unknown[]
  replies?: MockReply[]
  env?: Record<string, string>
  cwd?: string
}

/** One headless Claude Code process against a mock model. */
export async function runClaude(scratch: Scratch, options: ClaudeOptions): Promise<ClaudeRun> {
  const mock = await startMock(options.replies)
  try {
    const streams = ['--output-format', 'stream-json', '--input-format', 'stream-json', '--verbose']
    const env = { ...claudeEnvironment(scratch, mock.url), ...options.env }
    const spawnOptions = { cwd: options.cwd ?? scratch.cwd, env, timeout: 90_000 }
    const child = spawn(claudeBinary() ?? 'not-installed', ['-p', ...(options.args ?? []), ...streams], spawnOptions)
    const pending = [...options.turns]
    const sendNext = (): void => {
      if (pending.length === 0) child.stdin.end()
      else
        child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: pending.shift() } })}\n`)
    }
    const events: Row[] = []
    let stderr = ''
    // The client may end before it reads its input.
    child.stdin.on('error', () => undefined)
    child.stderr.on('data', (data) => (stderr += data))
    createInterface(child.stdout).on('line', (line) => {
      if (!line.startsWith('{')) return
      events.push(JSON.parse(line))
      if (events.at(-1)?.type === 'result') sendNext()
    })
    sendNext()
    const code = await new Promise<number | null>((done, fail) => child.on('close', done).on('error', fail))
    const init = events.find((event) => event.subtype === 'init') ?? {}
    const compacted = mock.requests.some((request) => request.kind === 'compact')
    return { code, stderr, events, init, requests: mock.requests, main: mock.main(), compacted }
  } finally {
    mock.close()
  }
}
