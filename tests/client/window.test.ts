import { join } from 'node:path'
import { claudeEnvironment, clientProblem, Scratch, startMock } from '@forge/testkit'
import { describe, expect, onTestFinished, test } from 'vitest'

const OPUS = 'claude-opus-5-5'
const WINDOW = 'CLAUDE_CODE_AUTO_COMPACT_WINDOW'
const MOST = 'CLAUDE_CODE_MAX_CONTEXT_TOKENS'
const INPUT = [
  { type: 'control_request', request_id: '1', request: { subtype: 'get_context_usage', detail: 'summary' } },
  { type: 'user', message: { role: 'user', content: 'hello' } },
]

/** What the client says of its window in a session of one turn, and what Forge then says from a shell without its variables. */
async function bothAnswers({ model = OPUS, env = {}, user = {}, project = {}, root = {}, args = [] }) {
  const scratch = new Scratch('repository/project')
  scratch.write('../.git/HEAD', '')
  scratch.write('../.claude/settings.local.json', JSON.stringify(root))
  const mock = await startMock()
  onTestFinished(mock.close)
  const plain = claudeEnvironment(scratch, mock.url)
  const forge = (...words) => scratch.run([process.execPath, Scratch.cli, ...words], { env: plain })
  scratch.write(join(scratch.claudeHome, 'settings.json'), JSON.stringify(user))
  scratch.write('.claude/settings.json', JSON.stringify(project))
  scratch.write('profile.json', JSON.stringify({ autoCompactWindow: 180_000 }))
  await forge('install', 'claude', '--no-plugin', '--no-mcp')
  const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const input = INPUT.map((line) => `${JSON.stringify(line)}\n`).join('')
  const { stdout } = await scratch.run(['claude', '-p', '--model', model, ...streams, ...args], {
    env: { ...plain, ...env },
    input,
  })
  const { response } = JSON.parse(stdout.split('\n').find((line) => line.includes('control_response'))).response
  return { client: response, forge: (await forge('status', '--json')).json }
}

describe.skipIf(clientProblem())('Forge and Claude Code', () => {
  test.each([
    [{ env: { [WINDOW]: '500k' } }, 500_000],
    [{ env: { [WINDOW]: '150,000' } }, 150_000],
    [{ env: { [WINDOW]: '50000' } }, 100_000],
    [{ env: { [WINDOW]: '300000' }, user: { env: { [WINDOW]: 150_000 } } }, 150_000],
    [{ env: { [WINDOW]: '0.3m' }, args: ['--autocompact=150000'] }, 300_000],
    [{ env: { [WINDOW]: '150000' }, user: { autoCompactEnabled: false } }, 150_000],
    [{ root: { autoCompactWindow: 150_000 }, project: { autoCompactWindow: 300_000 } }, 150_000],
    [{ env: { CLAUDE_CODE_DISABLE_1M_CONTEXT: 'yes' } }, 200_000],
    [{ args: ['--autocompact', '150'], user: { autoCompactWindow: 300_000 } }, 150_000],
    [{ args: ['--settings', '{"autoCompactWindow":170000}'] }, 170_000],
    [{ args: ['--settings', 'profile.json'], project: { autoCompactWindow: 300_000 } }, 180_000],
    [{ user: { autoCompactWindow: 300_000, modelSettings: { [OPUS]: { autoCompactWindow: 150_000 } } } }, 150_000],
    [
      { user: { modelSettings: { [OPUS]: { autoCompactWindow: 150_000 } } }, project: { autoCompactWindow: 300_000 } },
      300_000,
    ],
    [{ user: { autoCompactWindow: 150_000 }, project: { autoCompactWindow: 50_000 } }, 150_000],
    [
      { model: 'claude-opus-4-6[1m]', user: { modelSettings: { 'claude-opus-4-6': { autoCompactWindow: 300_000 } } } },
      300_000,
    ],
    [{ model: 'claude-opus-4-6', env: { [WINDOW]: '500k', [MOST]: '131072' } }, 200_000],
    [{ model: 'qwen3-coder', env: { [MOST]: '131072' } }, 131_072],
    [{ model: 'house-model', env: { [MOST]: '256k', CLAUDE_CODE_MAX_OUTPUT_TOKENS: '8000' } }, 256_000],
    [{ model: 'deepseek-v4-pro[1M]' }, 1_000_000],
  ])('agree that %j gives a window of %d, and on where it is compacted', async (setup, window) => {
    const { client, forge } = await bothAnswers(setup)
    expect([client.maxTokens, forge.window]).toEqual([window, window])
    if (client.isAutoCompactEnabled) expect(forge.compactionTokens).toBe(client.autoCompactThreshold)
  })

  // A headless client says 1,000,000 where an interactive one compacts by 400,000.
  test.each([
    { user: { autoCompactWindow: 50_000 } },
    { user: { autoCompactWindow: '500k' } },
    { user: { autoCompactWindow: 150_000, autoCompactEnabled: false } },
    { user: { autoCompactWindow: 150_000, modelSettings: { [OPUS]: { autoCompactWindow: 'auto' } } } },
    { user: { autoCompactWindow: 150_000 }, args: ['--autocompact', 'auto'] },
    { env: { [MOST]: '131072' } },
  ])('agree that %j sets no window', async (setup) => {
    const { client, forge } = await bothAnswers(setup)
    expect([client.maxTokens, forge.window]).toEqual([1_000_000, 400_000])
  })

  test("differ on another vendor's model, for which the client guesses", async () => {
    const { client, forge } = await bothAnswers({ model: 'glm-4.6' })
    expect([client.maxTokens, forge.window]).toEqual([1_000_000, 200_000])
  })
})
