import { Scratch, session, set, turns } from '@forge/testkit'
import { expect, test } from 'vitest'

test('statusline prints the session that its input names, else the latest, and refuses other input', async () => {
  const scratch = new Scratch()
  const { id, path } = scratch.place(session(set({ context: 50_000 }), turns(1, 1)))
  const run = (input, ...flags) => scratch.run([process.execPath, Scratch.cli, 'statusline', ...flags], { input })
  const named = JSON.stringify({ session_id: id, transcript_path: path })
  expect([(await run(named)).stdout, (await run('')).stdout]).toEqual(Array(2).fill('Forge 50k/127k\n'))
  expect((await run(named, '--json')).json).toMatchObject({ gateTokens: 127_000, reloads: 0, autopilot: 'off' })
  expect(await run('[]')).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('transcript_path') })
})

test('autopilot says how it stands, and takes only on, off or status', async () => {
  const scratch = new Scratch()
  expect((await scratch.forge('autopilot', 'on', '--all')).stdout).toMatch(/is on in .*Elsewhere +on/s)
  expect((await scratch.forge('autopilot', 'off', '--json')).json).toMatchObject({
    enabled: false,
    enabledForAll: true,
  })
  expect((await scratch.forge('autopilot', 'maybe')).code).toBe(2)
})
