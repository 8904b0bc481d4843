import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import {
  call,
  clientProblem,
  FIXTURES,
  judgeReload,
  prompt,
  reply,
  runClaude,
  Scratch,
  session,
  set,
  step,
  text,
  thinking,
  turns,
  words,
} from '@forge/testkit'
import { describe, expect, test } from 'vitest'

const fixture = (name) => readFileSync(join(FIXTURES, 'claude', name), 'utf8')

describe.skipIf(clientProblem())('Claude Code sends packet, unchanged tail and red lines', () => {
  test.each(readdirSync(join(FIXTURES, 'claude')))('for %s, whole and cut', async (name) => {
    for (const flags of [
      ['--thinking', 'keep'],
      ['--retain', '150'],
    ]) {
      const { problems, compared } = await judgeReload(fixture(name), flags)
      expect(problems).toEqual([])
      expect(compared).toBeGreaterThan(1)
    }
  })

  test.each([
    ['ends on a tool result', [step(call('last'))]],
    ['ends on an unanswered call', [step(call('done')), step(thinking(), call('pending', null))]],
    ['lost a result in the middle', [step(text('trying'), call('lost', null)), prompt('never mind'), reply('fine')]],
    [
      'is cut inside a turn',
      [...Array.from({ length: 12 }, () => step(call('a', words(400)), call('b'))), reply('done')],
    ],
    ['was nearly full', [set({ context: 190_000 }), step(call('a')), reply('done')]],
  ])('for a session that %s', async (_, ending) => {
    const { problems } = await judgeReload(session(turns(2, 10), prompt('go'), ending).text, ['--retain', '3000'])
    expect(problems).toEqual([])
  })

  test('and the judge notices a tail that is not the same', async () => {
    const { problems } = await judgeReload(fixture('big-output.jsonl'), ['--squash-tools', '100'])
    expect(problems).toEqual([expect.stringContaining('differs')])
  })

  test('with one packet after three reloads, each of them used', async () => {
    const scratch = new Scratch()
    scratch.write('.forge/red-lines.md', 'RED LINE')
    let run = await runClaude(scratch, { turns: ['turn 0'] })
    for (const number of [1, 2, 3]) {
      const { json } = await scratch.forge('reload', '--inject', scratch.write('note.md', `NOTE ${number}`), '--json')
      expect(json).toMatchObject({ source: { id: run.init.session_id }, warnings: [] })
      run = await runClaude(scratch, { args: ['--resume', json.session.id], turns: [`turn ${number}`] })
    }
    const found = JSON.stringify(run.main[0].messages).match(/<forge-handoff>|NOTE \d|turn \d|RED LINE/g)
    expect(found.slice(0, 5)).toEqual(['<forge-handoff>', 'NOTE 3', 'turn 0', 'turn 1', 'turn 2'])
    expect(found.slice(5).sort()).toEqual(['RED LINE', 'turn 3'])
  })
})

describe.skipIf(clientProblem())('CodeBuddy and Codex send packet, unchanged tail and red lines', () => {
  test.each([
    ...readdirSync(join(FIXTURES, 'codex')).flatMap((name) =>
      ['250', '100k'].map((retain) => [`codex/${name}`, retain]),
    ),
    // The engine takes seconds to start, so the sweep has the other cases.
    ['codebuddy/three-turns.jsonl', '60'],
    ['codebuddy/compacted.jsonl', '100k'],
  ])('for %s at %s', async (name, retain) => {
    const { problems, compared } = await judgeReload(readFileSync(join(FIXTURES, name), 'utf8'), ['--retain', retain])
    expect(problems).toEqual([])
    expect(compared).toBeGreaterThan(1)
  })
})
