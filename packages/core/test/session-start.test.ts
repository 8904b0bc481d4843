import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { attachment, handoffText, Scratch, turns } from '@forge/testkit'
import { expect, test, vi } from 'vitest'
import { history, redLines, reload, status } from '../src/index.ts'
import { Agent } from './hooked.ts'
import { opened } from './reloaded.ts'

async function handedOff(note, scratch = new Scratch(), pid = '101') {
  const agent = new Agent(scratch, pid)
  await agent.handOff(note)
  return agent
}

const notesIn = (parts) => parts.join('').match(/NOTE \w+/g) ?? []
const startsWith = async (scratch, pid = '900') => notesIn(await new Agent(scratch, pid).start('startup'))

test('/clear brings the handoff and the red lines once, says what came later, and joins the lineage', async () => {
  const agent = await handedOff('NOTE A')
  const { scratch, id } = agent
  scratch.write('.forge/red-lines.md', 'RULE')
  await agent.turn(332_000)
  await agent.turn(333_000)
  expect(await agent.start('clear')).toEqual([
    expect.stringMatching(/<forge-handoff>.*SUMMARY.*NOTE A.*not cover 2 later turns.*RULE$/s),
  ])
  expect((await history(agent.at)).reloads).toMatchObject([
    { from: id, to: agent.id, trigger: 'clear', keptTokens: 0, note: 'NOTE A' },
  ])
  expect(existsSync(join(scratch.forgeHome, 'archive', id, `${id}.jsonl`))).toBe(true)
  await agent.turn(30_000)
  expect([
    await agent.hook('SessionStart', { source: 'clear' }),
    await agent.start('clear'),
    await startsWith(scratch),
  ]).toEqual([undefined, [], []])
})

test("/clear takes no other agent's handoff, nor that of a session which this process left earlier", async () => {
  const mine = await handedOff('NOTE MINE')
  await handedOff('NOTE THEIRS', mine.scratch, '202')
  expect(await new Agent(mine.scratch, '303').start('clear')).toEqual([])
  expect(notesIn(await mine.start('clear'))).toEqual(['NOTE MINE'])
  expect(await new Agent(mine.scratch, '202').start('clear')).toEqual([])
})

test('/clear takes the handoff of a session that this process resumed', async () => {
  const { scratch, id, path } = await handedOff('NOTE A')
  expect(notesIn(await new Agent(scratch, '202', { id, path }).start('clear'))).toEqual(['NOTE A'])
})

test('where the client names no process, /clear takes the handoff of the session that has just ended', async () => {
  const mine = await handedOff('NOTE MINE', new Scratch(), '')
  await handedOff('NOTE THEIRS', mine.scratch, '')
  expect(notesIn(await mine.start('clear'))).toEqual(['NOTE MINE'])
})

test('a start takes the newest unused handoff whose session is not live', async () => {
  const { scratch } = await handedOff('NOTE OLD')
  const [dead, live] = [await handedOff('NOTE DEAD', scratch, '102'), await handedOff('NOTE LIVE', scratch, '103')]
  const { stdout: gone } = await scratch.run([process.execPath, '-p', 'process.pid'])
  for (const [pid, { id }] of [
    [Number(gone), dead],
    [process.pid, live],
  ]) {
    scratch.write(join(scratch.claudeHome, 'sessions', `${pid}.json`), JSON.stringify({ pid, sessionId: id }))
  }
  expect([await startsWith(scratch), await startsWith(scratch), await startsWith(scratch)]).toEqual([
    ['NOTE DEAD'],
    ['NOTE OLD'],
    [],
  ])
})

test('of sessions that start together, one gets it', async () => {
  const { scratch } = await handedOff('NOTE A')
  expect((await Promise.all(['1', '2', '3'].map((pid) => startsWith(scratch, pid)))).flat()).toEqual(['NOTE A'])
})

test.each([
  ['a resume', {}, 'resume'],
  ['a compaction', {}, 'compact'],
  ['a headless run', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', FORGE_GATE_HEADLESS: '1' }, 'startup'],
])('%s takes none, and leaves it waiting', async (_, env, source) => {
  const { scratch } = await handedOff('NOTE A')
  const other = new Agent(scratch, '202')
  Object.assign(other.env, env)
  expect([await other.start(source), await startsWith(scratch)]).toEqual([[], ['NOTE A']])
})

test('a project is known by its real path', async () => {
  const { scratch } = await handedOff('NOTE A', new Scratch('项目甲'))
  const [twin, link] = ['测试乙', 'link'].map((name) => join(scratch.home, name))
  mkdirSync(twin)
  symlinkSync(scratch.cwd, link)
  const startIn = async (folder) => {
    const agent = new Agent(scratch, '900')
    agent.env.CLAUDE_PROJECT_DIR = folder
    return notesIn(await agent.start('startup'))
  }
  expect([await startIn(twin), await startIn(link)]).toEqual([[], ['NOTE A']])
})

test('a reload uses a handoff up', async () => {
  const agent = await handedOff('NOTE A')
  await reload(agent.at)
  expect([(await status(agent.at)).handoff, await agent.start('clear'), await startsWith(agent.scratch)]).toEqual([
    null,
    [],
    [],
  ])
})

test.each([
  ['', 6, ['NOTE A']],
  ['', 8, []],
  ['[handoff]\nexpires_days = 0', 800, ['NOTE A']],
])('with %j, after %d days a start gets %j', async (config, days, notes) => {
  const { scratch } = (await handedOff('NOTE A')).configure(config)

  // Only what is stored is made older: a lock's age is judged against the file system's clock.
  const parse = Date.parse
  const older = vi.spyOn(Date, 'parse').mockImplementation((text) => parse(text) - days * 24 * 3600_000)
  expect(await startsWith(scratch)).toEqual(notes)
  older.mockRestore()
})

test('a handoff outlives its session file', async () => {
  const { scratch, path } = await handedOff('NOTE A')
  rmSync(path)
  expect((await new Agent(scratch, '900').start('startup'))[0]).toMatch(/NOTE A.*Later turns may have followed/s)
})

test('a session that took a handoff and was never used does not stand in the way of a reload', async () => {
  const agent = await handedOff('NOTE A')
  await startsWith(agent.scratch)
  rmSync((await status(agent.scratch.at)).session.path)
  expect(opened(await reload(agent.at)).packet).toContain('NOTE A')
})

test('a long handoff comes whole, in numbered parts that each fit a hook', async () => {
  const agent = new Agent().configure('[handoff]\nsummary_budget = "30k"')
  const summary = Array.from({ length: 3000 }, (_, line) => `第${String(line).padStart(4, '0')}行😀记忆`).join('\n')
  await agent.handOff('NOTE A', summary)
  const parts = await agent.start('clear')
  expect(parts.map((part) => /Part (\d) of 4/.exec(part)[1])).toEqual(['1', '2', '3', '4'])
  expect(parts.every((part) => part.length <= 10_000 && part.isWellFormed())).toBe(true)
  expect(parts.map((part) => part.replace(/.*\n/, '')).join('')).toContain(summary)
})

test('a handoff too long for all the hooks keeps its note, and says where the rest is', async () => {
  const agent = new Agent().configure('[handoff]\nsummary_budget = "90k"')
  await agent.handOff('NOTE A', 's'.repeat(80_000))
  const parts = await agent.start('clear')
  expect(parts.map((part) => part.length <= 10_000)).toEqual(Array(5).fill(true))
  expect(parts[4]).toMatch(/did not fit\. Read the whole handoff in \S+\.md.*NOTE A/s)
})

test('the summary rolls on through /clear, and the next reload holds one packet', async () => {
  const agent = await handedOff('NOTE A')
  const lineage = agent.id
  const [packet] = await agent.start('clear')
  agent.write(20_000, attachment({ type: 'hook_additional_context', content: ['THEIRS', packet] }), turns(1, 1))
  const request = await agent.turn(330_000)
  expect(request.reason).toContain("Start from Forge's latest summary in this conversation")
  await agent.answer(request, handoffText('NOTE B', 'SUMMARY 2'))
  const { rows, report } = opened(await reload(agent.at))
  expect([report.lineage, JSON.stringify(rows).match(/<forge-handoff>|NOTE \w|THEIRS/g)]).toEqual([
    lineage,
    ['<forge-handoff>', 'NOTE B', 'THEIRS'],
  ])
})

test('after a compaction the red lines are repeated', async () => {
  const agent = new Agent()
  expect(await agent.hook('SessionStart', { source: 'compact' })).toBeUndefined()
  agent.scratch.write('.forge/red-lines.md', 'RULE')
  expect((await agent.hook('SessionStart', { source: 'compact' })).hookSpecificOutput.additionalContext).toMatch(
    /RULE$/,
  )
})

test.each(['startup', 'clear'])(
  'a session from %s that ends with nothing said gives its handoff back',
  async (cause) => {
    const agent = await handedOff('NOTE A')
    const source = agent.at
    expect(notesIn(await agent.start(cause))).toEqual(['NOTE A'])
    expect(await agent.start('clear')).toEqual([])
    expect(await status(source)).toMatchObject({ successor: null, handoff: { note: 'NOTE A' } })
    expect([await startsWith(agent.scratch), await startsWith(agent.scratch)]).toEqual([['NOTE A'], []])
  },
)

test("a bot's handoff goes to nobody else's session", async () => {
  const bot = new Agent().configure('[gate]\nheadless = true')
  bot.env.CLAUDE_CODE_ENTRYPOINT = 'sdk-cli'
  await bot.handOff('NOTE BOT')
  expect(await startsWith(bot.scratch)).toEqual([])
  expect(await reload(bot.at)).toMatchObject({ handoff: 'stored' })
})

test('unreadable red lines cost the red lines alone, and the person is told', async () => {
  const agent = await handedOff('NOTE A')
  agent.scratch.write('.forge/red-lines.md', Buffer.from('Nie l\xf6schen', 'latin1'))
  const next = new Agent(agent.scratch, '900', agent.scratch.place(''))
  expect(await next.hook('SessionStart', { source: 'startup' })).toMatchObject({
    systemMessage: expect.stringMatching(/lacks the red lines.*not UTF-8/),
    hookSpecificOutput: { additionalContext: expect.stringContaining('NOTE A') },
  })
  expect((await redLines(agent.scratch.at)).warnings).toMatchObject([{ code: 'bad-encoding' }])
})

test('red lines too long for one hook are cut after a compaction, and say where the rest is', async () => {
  const agent = new Agent()
  agent.scratch.write('.forge/red-lines.md', 'RULE '.repeat(3000))
  const { additionalContext } = (await agent.hook('SessionStart', { source: 'compact' })).hookSpecificOutput
  expect(additionalContext).toHaveLength(10_000)
  expect(additionalContext).toMatch(/RULE.*"forge red-lines"/s)
})
