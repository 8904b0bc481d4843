import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Workspace } from '@forge/config'
import { Scratch, standIn, until } from '@forge/testkit'
import { expect, test } from 'vitest'
import { minutesIn } from '../src/cron/interval.ts'
import { cronLine, schedulerFor } from '../src/cron/schedulers.ts'

const THEIRS = '# mine\nMAILTO=""\n\n5 4 * * * backup # forge-reload is not this\n'

/** The real crontab belongs to the user and not to a home, so no test may find it on the PATH. */
function scheduled(claude = 'cat') {
  const scratch = new Scratch("it's 100% 项目")
  standIn(scratch, 'claude', claude)
  standIn(
    scratch,
    'crontab',
    'if [ "$1" = - ]; then cat > "$HOME/table"; else cat "$HOME/table" 2>/dev/null || { echo no crontab for you >&2; exit 1; }; fi',
  )
  const table = () => readFileSync(join(scratch.home, 'table'), 'utf8')
  const runEntry = () =>
    scratch.run(['/bin/sh', '-c', /\* \* \* (\S*node.*)/.exec(table())[1]], { cwd: '/', env: { PATH: '/nowhere' } })
  return { scratch, table, runEntry }
}

test('one entry is kept for a project, and every other line as it was', async () => {
  const { scratch, table } = scheduled()
  scratch.write(join(scratch.home, 'table'), THEIRS)
  await scratch.forge('cron', 'setup')
  expect((await scratch.forge('cron', 'setup', '2h', '--json')).json.runs).toMatchObject([
    { project: scratch.cwd, minutes: 120, scheduled: true },
  ])
  expect(table().replace(THEIRS, '')).toMatch(/^0 \*\/2 \* \* \* [^\n]+\n$/)

  const elsewhere = (...args) =>
    scratch.run([process.execPath, Scratch.cli, 'cron', ...args], { cwd: scratch.env.TMPDIR })
  expect((await elsewhere('status')).stdout).toBe('Nothing is scheduled.\n')
  expect((await elsewhere('status', '--all')).stdout).toContain('项目: every 2 h')
  await elsewhere('setup')
  await elsewhere('remove')
  expect(table()).toContain('*/2')
  await elsewhere('remove', '--all')
  expect(table()).toBe(THEIRS)
})

test('a crontab that cannot be read is not written', async () => {
  const { scratch } = scheduled()
  standIn(scratch, 'crontab', '[ "$1" = - ] && touch "$HOME/table"; echo not allowed >&2; exit 1')
  expect((await scratch.forge('cron', 'setup')).stderr).toContain(
    'crontab failed, and nothing was changed: not allowed',
  )
  expect(existsSync(join(scratch.home, 'table'))).toBe(false)
})

test('the entry runs claude -p in the project with the prompt as text, and never twice at once', async () => {
  const { scratch, runEntry } = scheduled('echo "$@" >> runs; cat; until [ -e go ]; do sleep 0.05; done')
  await scratch.forge('cron', 'setup', '--prompt', '$(touch x) 100%')
  const first = runEntry()
  await until(() => existsSync(join(scratch.cwd, 'runs')))
  await runEntry()
  scratch.write('go', '')
  await first

  const [run] = (await scratch.forge('cron', '--json')).json.runs
  expect([readFileSync(join(scratch.cwd, 'runs'), 'utf8'), run]).toMatchObject([
    '-p\n',
    { running: false, last: { code: 0 } },
  ])
  expect(readFileSync(run.log, 'utf8')).toMatch(/skipped.*\n.*ended with 0\n\$\(touch x\) 100%\n$/)
})

test("a run has the shell's provider and proxy, and neither its key nor the user's Claude login", async () => {
  const { scratch, runEntry } = scheduled(
    'echo "$ANTHROPIC_BASE_URL $https_proxy $ANTHROPIC_MODEL $ANTHROPIC_AUTH_TOKEN" > ran',
  )
  const route = { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1', https_proxy: 'http://127.0.0.1:2', ANTHROPIC_MODEL: 'glm' }
  Object.assign(scratch.env, route, { ANTHROPIC_AUTH_TOKEN: 'SECRET' })
  expect((await scratch.forge('cron', 'setup', '--prompt', 'go', '--json')).json.warnings).toMatchObject([
    { code: 'key-not-stored' },
  ])
  for (const name of Object.keys(scratch.env)) if (/ANTHROPIC|proxy/.test(name)) delete scratch.env[name]
  await runEntry()
  expect(readFileSync(join(scratch.cwd, 'ran'), 'utf8')).toBe(`${Object.values(route).join(' ')} none\n`)
  expect(JSON.stringify(scratch.snapshot())).not.toContain('SECRET')
})

test('a proxy whose address holds a password is refused', async () => {
  const { scratch } = scheduled()
  scratch.env.HTTPS_PROXY = 'http://me:SECRET@127.0.0.1:2'
  expect(await scratch.forge('cron', 'setup')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('HTTPS_PROXY may hold a password'),
  })
  expect(existsSync(join(scratch.home, 'table'))).toBe(false)
})

test('an interval is one that cron keeps evenly', () => {
  expect(['15', '30m', ' 2H ', '1d', '60min'].map(minutesIn)).toEqual([15, 30, 120, 1440, 60])
  for (const bad of ['0', '7m', '90m', '5h', '2d', 'soon', '-5']) expect(() => minutesIn(bad)).toThrow(/must divide/)
})

test('a percent sign in a path does not end the entry', () => {
  expect(cronLine({ id: 'a', minutes: 5, words: ['/100% x/node'] })).toContain(`*/5 * * * * '/100'\\%' x/node' >`)
})

test('on Windows the Task Scheduler gets a task of its own', async () => {
  const scratch = new Scratch()
  standIn(scratch, 'schtasks', 'printf "%s|" "$@" >> "$HOME/calls"')
  const scheduler = schedulerFor(new Workspace(scratch.at), 'win32')
  await scheduler.put({ id: 'a', minutes: 30, words: ['C:\\Program Files\\node.exe', 'run'] })
  await scheduler.remove('a')
  expect(readFileSync(join(scratch.home, 'calls'), 'utf8')).toBe(
    '/Create|/F|/TN|Forge\\a|/SC|MINUTE|/MO|30|/TR|"C:\\Program Files\\node.exe" "run"|/Query|/TN|Forge\\a|/Delete|/F|/TN|Forge\\a|',
  )
})
