import { join } from 'node:path'
import { Scratch, session, turns } from '@forge/testkit'
import { expect, test } from 'vitest'

function configured(text) {
  const scratch = new Scratch()
  scratch.place(session(turns(2, 10)))
  scratch.write(join(scratch.forgeHome, 'config.toml'), text)
  return scratch
}

test("a bad value of the watcher's stops the watcher alone, and each of its commands says so", async () => {
  const scratch = configured('[watch]\nallow = ["npm test"]')
  const outcome = async (line) => {
    const { code, stderr } = await scratch.forge(...line.split(' '))
    return [line, code, stderr.includes('watch.allow')]
  }
  for (const line of ['reload --dry-run', 'autopilot on', 'watch on', 'daemon status'])
    expect(await outcome(line)).toEqual([line, 0, true])
  for (const line of ['watch --once', 'daemon start', 'config']) expect(await outcome(line)).toEqual([line, 1, true])
  expect((await scratch.forge('doctor')).stdout).toMatch(/fail +watch.allow/)
})

test.each([
  ['persona_file = "C:\\Users\\me"', 'single quotes'],
  ['retain = 45k', 'value in quotes'],
  ['retain = “45k”', 'straight quotes'],
  ['retain\u00a0= 1', 'no-break'],
  ['retain = ', 'Correct it'],
])('%s is explained, and does not stop a backup', async (line, advice) => {
  const scratch = configured(`[reload]\n${line}\n`)
  expect((await scratch.forge('config')).stderr).toMatch(new RegExp(`line 2: .*${advice}`))
  expect((await scratch.forge('backup')).code).toBe(0)
})

test('help is given by "forge help" too, lists the actions, and minds no reader that has gone', async () => {
  const scratch = new Scratch()
  expect((await scratch.forge('help', 'daemon')).stdout).toMatch(/"start",\s+"stop",\s+"status"/)
  const script = 'mkfifo gone; (: < gone) & exec 3> gone; wait; exec "$@" >&3'
  expect(await scratch.run(['sh', '-c', script, 'sh', process.execPath, Scratch.cli, '--help'])).toMatchObject({
    code: 0,
    stderr: '',
  })
})
