import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { handoffText, ROOT, Scratch, session, set, turns } from '@forge/testkit'
import { expect, test } from 'vitest'

const SILENT = { code: 0, stdout: '', stderr: '' }
const HOOK = [process.execPath, Scratch.hook, 'claude']

function full(scratch = new Scratch()) {
  const { id, path } = scratch.place(session(turns(1, 1), set({ context: 150_000 }), turns(1, 1)))
  const payload = (fields) =>
    JSON.stringify({ hook_event_name: 'Stop', session_id: id, transcript_path: path, cwd: scratch.cwd, ...fields })
  const logged = async () => (await scratch.forge('doctor')).stdout
  return { scratch, payload, logged }
}

test.each([
  ['garbage', () => '\0\xff{not json', /not a JSON object/],
  ['nothing', () => '', /not a JSON object/],
  ['a payload with no session', () => '{"hook_event_name":"Stop"}', /has no (session_id|cwd)/],
  [
    'a missing transcript',
    (payload) => payload({ transcript_path: '/nowhere.jsonl' }),
    /nowhere.jsonl: it does not exist/,
  ],
])('%s on stdin exits 0, blocks nothing, and shows in the doctor', async (_, input, cause) => {
  const { scratch, payload, logged } = full()
  expect(await scratch.run(HOOK, { input: input(payload) })).toEqual(SILENT)
  expect(await logged()).toMatch(cause)
})

test('so does a broken config', async () => {
  const { scratch, payload, logged } = full()
  scratch.write(join(scratch.forgeHome, 'config.toml'), '[gate')
  expect(await scratch.run(HOOK, { input: payload() })).toEqual(SILENT)
  expect(await logged()).toMatch(/warn {2}At .*config.toml, line 1/)
})

// Root may write to any folder, so only a mount makes one read-only for everybody.
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0

test.skipIf(!canMount)('so does a read-only state folder', async () => {
  const { scratch, payload } = full()
  mkdirSync(scratch.forgeHome)
  const readOnly = ['unshare', '-rm', 'sh', '-c', 'mount -t tmpfs -o ro none "$0" && exec "$@"', scratch.forgeHome]
  expect(await scratch.run([...readOnly, ...HOOK], { input: payload() })).toEqual(SILENT)
  const { stdout } = await scratch.run([...readOnly, process.execPath, Scratch.cli, 'doctor'])
  expect(stdout).toMatch(/cannot write to .* read-only.*warn {2}At .*EROFS/s)
})

test('an input that never ends does not hold the hook for ever', async () => {
  const { scratch, logged } = full()
  const [code] = await once(spawn(HOOK[0], HOOK.slice(1), { env: scratch.env }), 'exit')
  expect([code, await logged()]).toEqual([0, expect.stringContaining('gave up after 10 seconds')])
})

test('a large input arrives whole', async () => {
  const { scratch, payload } = full()
  const input = payload({ hook_event_name: 'PostToolUse', tool_response: '字'.repeat(2e6) })
  expect((await scratch.run(HOOK, { input })).json.hookSpecificOutput.additionalContext).toContain('[Forge gate]')
})

test('of twenty hooks at two starts, one delivers the handoff, in ASCII', async () => {
  const { scratch, payload } = full()
  await scratch.run(HOOK, { input: payload() })
  await scratch.run(HOOK, { input: payload({ last_assistant_message: handoffText('便签', '摘要') }) })
  const start = (_, index) =>
    payload({ hook_event_name: 'SessionStart', source: 'startup', session_id: `new-${index % 2}` })
  const outcomes = await Promise.all(Array.from({ length: 20 }, start).map((input) => scratch.run(HOOK, { input })))
  const spoken = outcomes.filter(({ stdout }) => stdout)
  expect(spoken.map(({ json }) => json.hookSpecificOutput.additionalContext)).toEqual([expect.stringContaining('便签')])
  expect(spoken[0].stdout).toMatch(/^[ -~]+\n$/)
})

test('the registered command works from an odd path with no Node on the PATH, and is silent once Forge has gone', async () => {
  const { scratch, payload } = full()
  const installed = join(scratch.home, "it's 我的 $HOME `x`")
  for (const app of ['cli', 'hook']) {
    cpSync(join(ROOT, 'apps', app, 'dist'), join(installed, 'apps', app, 'dist'), {
      recursive: true,
      filter: (path) => !path.endsWith('.cache'),
    })
  }
  const FORGE_HOME = join(scratch.home, 'state 状态')
  await scratch.run([process.execPath, join(installed, 'apps/cli/dist/forge.cjs'), 'install', 'claude'], {
    env: { FORGE_HOME },
  })
  const { command } = JSON.parse(readFileSync(join(scratch.claudeHome, 'settings.json'), 'utf8')).hooks.Stop[0].hooks[0]
  const run = () => scratch.run(['/bin/sh', '-c', command], { input: payload(), env: { PATH: '/nowhere' } })

  expect((await run()).json.decision).toBe('block')
  expect(Object.keys(scratch.snapshot(FORGE_HOME))).toEqual([expect.stringMatching(/^gate/)])
  renameSync(installed, `${installed} moved`)
  expect(await run()).toEqual(SILENT)
})
