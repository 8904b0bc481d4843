import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { handoffText, prompt, rawLine, reply, Scratch, session, turns } from '@forge/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { autopilot, doctor, editHandoff, handoffs, history, recall, reload, sessions, status } from '../src/index.ts'
import { Agent } from './hooked.ts'
import { codesOf, reloaded } from './reloaded.ts'
import { storedLineage, textAt } from './stored.ts'

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`

test('a small record that is filled with NULs counts as absent, and is written anew', async () => {
  const agent = new Agent()
  await agent.handOff()
  await autopilot({ ...agent.at, turn: 'on' })
  const { scratch } = agent
  const records = Object.keys(scratch.snapshot(scratch.forgeHome)).filter((name) => name.endsWith('.json'))
  expect(records).toHaveLength(3)
  for (const name of records) writeFileSync(join(scratch.forgeHome, name), Buffer.alloc(200))
  expect(await status(agent.at)).toMatchObject({ autopilot: 'off', handoff: { note: 'NOTE' } })
  expect(await autopilot({ ...agent.at, turn: 'on' })).toMatchObject({ enabled: true })
  expect(await agent.turn(330_000)).toMatchObject({ decision: 'block' })
})

test("bad files among Claude Code's running sessions are passed over", async () => {
  const agent = new Agent()
  await agent.handOff()
  const folder = join(agent.scratch.claudeHome, 'sessions')
  mkdirSync(join(folder, '1.json'), { recursive: true })
  writeFileSync(join(folder, '2.json'), Buffer.alloc(50))
  writeFileSync(join(folder, '3.json'), Buffer.from([0xff, 0xc0, 0x80]))
  expect(await new Agent(agent.scratch, '102').start('startup')).toEqual([expect.stringContaining('NOTE')])
})

test('a journal line of an unknown runtime is a warning', async () => {
  const { scratch } = await storedLineage()
  const journal = join(scratch.forgeHome, 'journal.jsonl')
  writeFileSync(journal, textAt(journal).replace('"claude"', '"other"'))
  for (const use of [history, sessions, status, (at) => recall({ ...at, query: 'Miso' })])
    expect(codesOf(await use(scratch.at))).toEqual(['journal-damaged'])
  expect((await doctor(scratch.at)).checks).toContainEqual(expect.objectContaining({ name: 'state', status: 'warn' }))
})

test.each([
  [999, []],
  [1000, ['corrupt-line']],
  [10_000, ['corrupt-line']],
])('a row that holds a value nested %i deep gives the warnings %j', async (depth, codes) => {
  const row = `{"type":"user","uuid":"deep","parentUuid":null,"message":{"role":"user","content":"[{\\"\\\\"},"toolUseResult":${nested(depth)}}`
  const result = await reloaded(session(turns(1, 1), rawLine(row), prompt('after'), reply('ok')), { squashTools: 200 })
  expect([result.codes, result.said.at(-1)]).toEqual([codes, 'ok'])
})

test.each([
  ['nested too deep', () => `{"hook_event_name":"Stop","a":${nested(10_000)}}`, /nested more than 1000 deep/],
  ['too large', () => ' '.repeat(65 * 2 ** 20), /limit of 64 MB/],
])("a hook's input that is %s is refused and logged", async (_, input, why) => {
  const scratch = new Scratch()
  expect(await scratch.run([process.execPath, Scratch.hook, 'claude'], { input: input() })).toMatchObject({
    code: 0,
    stdout: '',
  })
  expect(textAt(join(scratch.forgeHome, 'hook.log'))).toMatch(why)
})

test('with the clock set back at every step, the latest handoff is still the one that counts', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const { scratch, id } = new Agent()
  const at = { ...scratch.at, session: id }
  const setBack = () => vi.setSystemTime(Date.now() - 3600_000)
  const write = (note) => editHandoff({ ...at, edit: () => handoffText(note, 'summary') }).then(setBack)
  await write('one')
  await write('two')
  expect((await status(at)).handoff.note).toBe('two')
  const { session: successor } = await reload(at)
  expect([textAt(successor.path).includes('two'), (await status(at)).handoff]).toEqual([true, null])
  setBack()
  await editHandoff({ ...at, session: successor.id, edit: () => handoffText('three', 'summary') })
  expect((await handoffs(at)).versions.map(({ note }) => note)).toEqual(['one', 'two', 'three'])
})

test('a secret is masked in all that is derived, and the archive and the tail stay exact', async () => {
  const secret = 'sk-ant-api03-abcdefghijklmnopqrstuvwx'
  const scratch = new Scratch()
  const inject = scratch.write(
    'note.md',
    handoffText(`uses ${secret}; max tokens: 4096`, `password: hunter2 for ${secret}`),
  )
  const { source, report } = await reloaded(
    session(prompt(`${'pad '.repeat(17)}${secret} deploy`), reply('ok')),
    { inject },
    scratch,
  )
  await scratch.forge('timeline', '--out', 'page.html')
  const printed = await Promise.all(
    [['sessions'], ['status'], ['history'], ['recall', 'deploy'], ['continue']].map((args) =>
      scratch.forge(...args, '--json'),
    ),
  )
  const shown = [
    JSON.stringify(report),
    textAt(join(scratch.cwd, 'page.html')),
    textAt(join(scratch.forgeHome, 'journal.jsonl')),
    ...printed.map(({ stdout }) => stdout),
  ]
  expect(shown.filter((text) => /sk-ant-|hunter2/.test(text) || !text.includes('[secret]'))).toEqual([])
  expect((await history(scratch.at)).reloads[0].note).toBe('uses [secret]; max tokens: 4096')
  for (const path of [report.session.path, join(scratch.forgeHome, 'archive', source.id, `${source.id}.jsonl`)])
    expect(textAt(path)).toContain(`${secret} deploy`)
})

test('the latest reloads are listed, and the next is made, without the older handoffs', async () => {
  const { scratch, first } = await storedLineage()
  for (let count = 0; count < 3; count++) await reload({ ...scratch.at, noHandoff: true })
  writeFileSync(
    join(
      scratch.forgeHome,
      'handoffs',
      first.id,
      Object.keys(scratch.snapshot(join(scratch.forgeHome, 'handoffs', first.id)))[0],
    ),
    'damaged',
  )
  expect(await history({ ...scratch.at, limit: 2 })).toMatchObject({ total: 5, reloads: { length: 2 }, warnings: [] })
  const { session: next, warnings } = await reload({ ...scratch.at, noHandoff: true })
  expect([textAt(next.path), warnings]).toEqual([expect.stringMatching(/summary 2.*Reloads so far: 6/s), []])
})
