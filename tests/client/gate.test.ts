import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { clientProblem, handoffText, runClaude, Scratch, text, textOf, until } from '@forge/testkit'
import { describe, expect, test } from 'vitest'
import { count, isRequest, PAST_THE_GATE, says, scripted, tool } from './interactive.ts'

const HANDOFF = says(handoffText('THE NOTE', 'THE SUMMARY'), PAST_THE_GATE + 1000)

async function gated(replies) {
  const scratch = new Scratch('my 项目')
  scratch.write('.forge/red-lines.md', 'THE RED LINE')
  const session = await scripted(scratch, replies)
  await scratch.forge('install', 'claude', '--no-plugin')
  return { scratch, ...session }
}

/** Two turns, the second of which passes the gate point. */
async function fill(terminal) {
  await terminal.submit('question one')
  await terminal.shows(/answer one/)
  await terminal.submit('question two')
}
const FILLING = [says('answer one', 310_000), says('answer two', PAST_THE_GATE)]

async function leave(terminal) {
  await terminal.submit('/exit')
  await until(() => terminal.hasEnded())
}

describe.skipIf(clientProblem())('with the default model and settings, Claude Code', () => {
  test('is asked once, hands off with no permission prompt, and resumes a reload that needed no flag', async () => {
    const { scratch, mock, claude, env } = await gated([...FILLING, HANDOFF])
    const terminal = claude()
    await fill(terminal)
    await terminal.shows(/Forge: handoff saved/)
    expect(mock.main().map(isRequest)).toEqual([false, false, true])
    expect(mock.requests.some(({ kind }) => kind === 'compact')).toBe(false)
    await leave(terminal)

    const { json } = await scratch.run([process.execPath, Scratch.cli, 'reload', '--json'], { env })
    expect(json).toMatchObject({ handoff: 'stored', warnings: [] })
    const resumed = claude('--resume', json.session.id)
    await resumed.submit('question three')
    await until(() => mock.main().length === 4)
    const sent = textOf(mock.main()[3])
    expect(sent).toMatch(/THE SUMMARY.*THE NOTE.*question one.*answer one.*question two.*answer two.*THE RED LINE/s)
    expect(['THE NOTE', 'THE RED LINE', 'handoff request'].map((words) => count(mock.main()[3], words))).toEqual([
      1, 1, 0,
    ])
    expect((await scratch.forge('doctor')).stdout).not.toMatch(/^(warn|fail) {2}(?!.*was not found)/m)
  })

  test('gets a 30,000-character handoff whole and in order after /clear, and only once', async () => {
    const lines = Array.from({ length: 2000 }, (_, line) => `记忆第${String(line).padStart(4, '0')}行，不可丢失。`)
    const long = says(handoffText('THE NOTE', lines.join('\n')), 291_000)
    const { scratch, mock, claude } = await gated([says('answer one', 280_000), says('answer two', 290_000), long])
    scratch.write(join(scratch.forgeHome, 'config.toml'), '[handoff]\nsummary_budget = 30000')
    const terminal = claude()
    await fill(terminal)
    await terminal.shows(/Forge: handoff saved/)
    for (const number of [4, 5]) {
      await terminal.submit('/clear')
      await until(
        () => !/handoff saved|request 4/.test(terminal.screen()),
        () => terminal.screen(),
      )
      await terminal.submit(`request ${number}`)
      await until(() => mock.main().length === number)
      await terminal.shows(/ok/)
    }
    const [cleared, again] = mock.main().slice(3)
    expect(textOf(cleared).match(/记忆第\d+行，不可丢失。/g)).toEqual(lines)
    expect(['THE NOTE', 'THE RED LINE', 'answer two'].map((words) => count(cleared, words))).toEqual([1, 1, 0])
    expect(count(again, 'THE NOTE')).toBe(0)
  })

  test('is released after two requests when the model never complies', async () => {
    const { scratch, mock, claude } = await gated([
      ...FILLING,
      ...Array(5).fill(says('I would rather not', PAST_THE_GATE)),
    ])
    const terminal = claude()
    await fill(terminal)
    await terminal.shows(/Forge gave up after 2 requests/)
    await terminal.submit('question three')
    await until(() => mock.main().length === 5)
    await leave(terminal)
    expect(mock.main().map(isRequest)).toEqual([false, false, true, true, false])
    expect((await scratch.forge('reload')).code).toBe(3)
  })

  test('is told once to stop in a long turn, asked again after an API error, and the next start takes the handoff', async () => {
    const work = (context) => ({ content: [tool('Bash', { command: 'sleep 0.3' })], context })
    const failure = { status: 400, error: 'Your credit balance is too low to access the API.' }
    const replies = [work(300_000), work(PAST_THE_GATE), work(PAST_THE_GATE), says('stopped', PAST_THE_GATE), failure]
    const { mock, claude } = await gated([...replies, says('back', PAST_THE_GATE), says('no', PAST_THE_GATE), HANDOFF])
    const terminal = claude('--allowedTools', 'Bash')
    await terminal.submit('work')
    await terminal.shows(/balance too low/)
    expect(count(mock.main()[3], '[Forge gate]')).toBe(1)
    await terminal.submit('again')
    await terminal.shows(/Forge: handoff saved/)

    const meanwhile = claude()
    await meanwhile.submit('while it is open')
    await until(() => mock.main().length === 9)
    await leave(terminal)
    await claude().submit('after it has closed')
    await until(() => mock.main().length === 10)
    expect(
      mock
        .main()
        .slice(8)
        .map((request) => count(request, 'THE NOTE')),
    ).toEqual([0, 1])
  })

  test('is not gated in a headless run, and hears the red lines again after a compaction', async () => {
    const { scratch } = await gated([])
    const { main } = await runClaude(scratch, { turns: ['one', 'two', '/compact', 'three'], replies: FILLING })
    expect(main.map((request) => [isRequest(request), count(request, 'THE RED LINE')])).toEqual([
      [false, 0],
      [false, 0],
      [false, 1],
    ])
  })
})

describe.skipIf(clientProblem())('a handoff on request', () => {
  async function session() {
    const { scratch, ...rest } = await gated([[text('only prose')], HANDOFF])
    const replies = [[tool('Bash', { command: 'echo hi' })], says('answer one', 370_000)]
    await runClaude(scratch, { turns: ['question one'], replies })
    const { path } = (await scratch.forge('status', '--json')).json.session
    return { scratch, path, ...rest }
  }

  test('comes through the headless mode with no tools, uncompacted, and leaves the source as it was', async () => {
    const { scratch, path, mock, env } = await session()
    const before = readFileSync(path)
    const { json } = await scratch.run([process.execPath, Scratch.cli, 'reload', '--ask', '--json'], { env })
    expect(readFileSync(json.session.path, 'utf8')).toMatch(/THE SUMMARY.*THE NOTE.*question one/s)
    expect(mock.requests.map((request) => [request.kind, request.body.tools, count(request, 'answer one')])).toEqual(
      Array(2).fill(['main', [], 1]),
    )
    expect(readFileSync(path).equals(before)).toBe(true)
    expect((await scratch.forge('sessions', '--json')).json.sessions).toHaveLength(2)
  })

  test('is offered at a terminal, and made only after a yes', async () => {
    const { mock, open } = await session()
    for (const [keys, outcome, calls] of [
      [['Enter'], /nothing was written/, 0],
      [['y', 'Enter'], /claude --resume/, 2],
    ]) {
      const terminal = open('sh', '-c', '"$@"; read _', 'sh', process.execPath, Scratch.cli, 'reload')
      await terminal.shows(/write one now.*\[y\/N\]/)
      terminal.press(...keys)
      await terminal.shows(outcome)
      expect(mock.requests).toHaveLength(calls)
    }
  })
})
